"""Rules by topic. Each compares an event with what the engine says was legal."""
