"""The load pipeline: read, audit, frame, gate, store."""
