-- The mapping that a run read a card room's tables through, as JSON, and the row behind a finding.
ALTER TABLE stored_runs ADD COLUMN mapping VARCHAR DEFAULT '';
ALTER TABLE stored_findings ADD COLUMN row_id VARCHAR DEFAULT '';
