-- The interface, made afresh with the derived tables. Shorthands are expanded first: money(x),
-- entries(x), unescaped(x), judged_by(x) and standing(rows). The standing_* views are internal.

CREATE OR REPLACE VIEW current_edition AS
SELECT coalesce(max(edition), 0) AS edition FROM stored_run_ends;

-- A reaudit judges every hand, but stores nothing for one whose result it confirms.
CREATE OR REPLACE VIEW standing_hands AS
SELECT * REPLACE (judged_by(run_id) AS run_id) FROM standing(stored_hands);

CREATE OR REPLACE VIEW standing_findings AS FROM standing(stored_findings);
CREATE OR REPLACE VIEW standing_settlements AS FROM standing(stored_settlements);
CREATE OR REPLACE VIEW standing_set_aside AS FROM standing(stored_set_aside);

CREATE OR REPLACE VIEW standing_copies AS
SELECT hand_key, unnest(keys) AS text_key, keys[1] AS first_key
FROM (
    SELECT hand_key, string_split(text_keys, ' ')::BIGINT[] AS keys
    FROM standing_hands WHERE text_keys <> ''
);

CREATE OR REPLACE VIEW hand_history AS
SELECT site, hand_id, game, started_at, verdict, reason, table_name, hand_number, limit_type,
    stakes, currency, tournament, hero, rulebook, named_rulebook, players, button,
    money(ante) AS ante, money(big_blind) AS big_blind, money(big_bet) AS big_bet,
    money(pot) AS pot, money(rake) AS rake, money(fees) AS fees, board, errors, warnings,
    [{'rule': entry[1], 'reason': unescaped(entry[2])} FOR entry IN entries(unchecked)] AS unchecked,
    file, line, hand_key, run_id, edition, batch_id,
    [{'name': entry[1], 'reason': unescaped(entry[2])} FOR entry IN entries(inferences)]
        AS inferences,
    [{'line': entry[1]::BIGINT, 'text': unescaped(entry[2]), 'undone': unescaped(entry[3])}
        FOR entry IN entries(passed_over)] AS passed_over
FROM stored_hands;

CREATE OR REPLACE VIEW hands AS
SELECT * EXCLUDE (edition, batch_id) REPLACE (judged_by(run_id) AS run_id)
FROM standing(hand_history);

CREATE OR REPLACE VIEW seat_facts AS
SELECT * EXCLUDE (batch_id, records, carried_in) FROM derived_seats;

CREATE OR REPLACE VIEW seats AS
SELECT site, hand_id, seat, player, money(stack) AS stack, money(net) AS net, cards, up_cards,
    dealt_in, is_hero, showed, played, game, started_at, table_name, limit_type, stakes, currency,
    hand_key, seat_index, is_person, inferred
FROM seat_facts;

CREATE OR REPLACE VIEW actions AS
SELECT h.site, h.hand_id, a.ordinal::INTEGER AS event, {streets}[a.street + 1] AS street,
    CASE a.actor WHEN -2 THEN 'house' ELSE coalesce(s.player, '') END AS player,
    {kinds}[a.kind + 1] AS action, money(a.amount) AS amount, coalesce(a.cards, '') AS cards,
    coalesce(a.up_cards, '') AS up_cards, a.all_in, coalesce(a.detail, '') AS detail,
    a.microseconds / 1e6 AS seconds, h.line + a.line_offset AS line, h.started_at, a.hand_key,
    CASE action WHEN 'board' THEN a.run::INTEGER + 1 END AS run, a.inferred
FROM derived_actions a
JOIN standing_hands h ON h.hand_key = a.hand_key
LEFT JOIN derived_seats s ON s.hand_key = a.hand_key AND s.seat_index = a.actor
    AND s.hand_id = h.hand_id;

CREATE OR REPLACE VIEW decisions AS
SELECT s.site, s.hand_id, s.player, {streets}[a.street + 1] AS street,
    {positions}[s.position + 1] AS position, money(a.pot) AS pot, money(a.to_call) AS to_call,
    replace({kinds}[a.choice + 1], 'stake', 'play') AS action, money(a.amount) AS amount,
    a.can_raise, a.players_left::INTEGER AS players_left, a.thought / 1e6 AS seconds,
    a.round::INTEGER + 1 AS round, a.bets,
    CASE action WHEN 'discard' THEN (length(coalesce(a.cards, '')) + 1) // 3 END AS cards_drawn,
    {kinds}[a.kind + 1] = 'timeout' AS timed_out, a.inferred, s.is_person, s.game, s.started_at,
    s.table_name, s.stakes, s.currency, a.hand_key, a.ordinal::INTEGER AS event
FROM derived_actions a
JOIN derived_seats s ON s.hand_key = a.hand_key AND s.seat_index = a.actor
WHERE a.choice IS NOT NULL AND s.played;

CREATE OR REPLACE VIEW triage_history AS
SELECT finding_id, status, note, who, decided_at, batch_id AS sequence FROM stored_triage;

CREATE OR REPLACE VIEW finding_history AS
SELECT finding_id, site, hand_id, rule, severity, street, player, file, line, event, expected,
    actual, money(amount) AS amount, currency, message, setting,
    [{'player': unescaped(entry[1]), 'amount': money(entry[2]::BIGINT)} FOR entry IN entries(owed)]
        AS owed,
    game, started_at, table_name, stakes, rulebook, hand_key, ordinal, run_id, edition, batch_id,
    row_id,
    CASE origin WHEN 'query' THEN 'players' WHEN 'private-query' THEN 'auditors' ELSE '' END
        AS audience
FROM stored_findings;

CREATE OR REPLACE VIEW findings AS
WITH latest AS (
    SELECT * FROM stored_triage
    QUALIFY row_number() OVER (PARTITION BY finding_id ORDER BY batch_id DESC) = 1
)
SELECT f.* EXCLUDE (edition, batch_id), coalesce(t.status, 'open') AS status,
    coalesce(t.note, '') AS note, coalesce(t.who, '') AS decided_by, t.decided_at
FROM standing(finding_history) f
LEFT JOIN latest t ON t.finding_id = f.finding_id;

-- A hand that was stored before there were settlements has none until a reaudit.
CREATE OR REPLACE VIEW settlements AS
SELECT h.site, h.hand_id, h.hand_key, coalesce(s.basis, 'undetermined') AS basis,
    coalesce(s.reason, 'an earlier version stored this hand; reaudit to work it out') AS reason,
    CASE WHEN s.basis <> 'undetermined' THEN money(s.house) END AS house, h.currency,
    coalesce(string_split(s.rules, chr(10))[:-2], []) AS rules,
    h.game, h.started_at, h.table_name, h.stakes, h.rulebook, h.run_id
FROM standing_hands h LEFT JOIN standing_settlements s USING (hand_key)
WHERE h.errors > 0;

CREATE OR REPLACE VIEW owed AS
SELECT site, hand_id, hand_key, unescaped(entry[1]) AS player, money(entry[2]::BIGINT) AS amount,
    currency, basis, game, started_at, table_name, stakes
FROM (SELECT hand_key, unnest(entries(owed)) AS entry FROM standing_settlements)
JOIN settlements USING (hand_key);

-- The text that a hand's lines refer to has the hand's key, even if it was not the first to arrive.
CREATE OR REPLACE VIEW texts AS
SELECT hand_key, file, line, text, form, context, run_id, file_number, NULL::BIGINT AS copy_of,
    run_id IN (SELECT run_id FROM stored_withdrawn_runs) AS withdrawn
FROM stored_texts t ANTI JOIN standing_copies c ON c.text_key = t.hand_key
UNION ALL
SELECT CASE text_key WHEN first_key THEN c.hand_key WHEN c.hand_key THEN first_key ELSE text_key END,
    file, line, text, form, context, run_id, file_number, if(text_key = first_key, NULL, c.hand_key),
    false
FROM stored_texts t JOIN standing_copies c ON c.text_key = t.hand_key;

-- A tournament summary that was read is stored with these, as no hand, but is not one of them.
CREATE OR REPLACE VIEW set_aside AS
WITH aside AS (
    SELECT hand_key, identity FROM derived_records WHERE is_aside
), whole AS (
    SELECT identity FROM derived_records
    WHERE is_hand AND identity IN (SELECT identity FROM aside)
), read_since AS (
    SELECT hand_key FROM derived_results
    WHERE source = 'summary' AND hand_key IN (SELECT hand_key FROM standing_set_aside
        WHERE verdict = 'unreadable')
)
SELECT site, hand_id, game, started_at, table_name, verdict, reason, file, line,
    verdict <> 'conflicting' AND hand_key IN (SELECT hand_key FROM aside JOIN whole USING (identity))
        OR hand_key IN (FROM read_since) AS resolved,
    hand_key, judged_by(run_id) AS run_id
FROM standing_set_aside WHERE verdict <> 'summary';

CREATE OR REPLACE VIEW tallies AS
SELECT hour, site, game, table_name, stakes, currency, hero, rulebook, named_rulebook, verdict,
    unchecked <> '' AS partly_checked, hands, money(rake) AS rake
FROM derived_tallies;

CREATE OR REPLACE VIEW unchecked_tallies AS
SELECT hour, site, game, table_name, entry[1] AS rule, unescaped(entry[2]) AS reason, hands
FROM (SELECT *, unnest(entries(unchecked)) AS entry FROM derived_tallies);

CREATE OR REPLACE VIEW players AS
SELECT site, player, sum(hands)::BIGINT AS hands, sum(hero_hands)::BIGINT AS hero_hands,
    min(first_at) AS first_at, max(last_at) AS last_at, bool_and(is_person) AS is_person
FROM derived_players
GROUP BY site, player;

CREATE OR REPLACE VIEW notes AS
SELECT site, hand_id, player, tags, text, author, author_site, changed_at FROM written_notes;

CREATE OR REPLACE VIEW files AS
SELECT run_id, file_number, file, sha256, hands, unchanged FROM stored_files;

-- A file's reading is in doubt if it passed over any hand with no note of its text, while a run
-- stood that has since been withdrawn.
CREATE OR REPLACE VIEW standing_doubts AS
WITH stood AS (
    SELECT run_id, min(t.batch_id) AS began, any_value(w.batch_id) AS ended
    FROM stored_texts t JOIN stored_withdrawn_runs w USING (run_id) GROUP BY run_id
), kept AS (
    SELECT run_id, file_number, count(*) AS texts
    FROM (FROM stored_texts UNION ALL BY NAME FROM stored_repeats) t
    JOIN stored_files f USING (run_id, file_number) WHERE t.batch_id <= f.batch_id GROUP BY ALL
)
SELECT f.*, stood.run_id AS withdrawn_run, ended
FROM stored_files f JOIN stood ON f.batch_id BETWEEN began AND ended
LEFT JOIN kept ON kept.run_id = f.run_id AND kept.file_number = f.file_number
WHERE hands > coalesce(texts, 0) AND f.run_id NOT IN (SELECT run_id FROM stored_withdrawn_runs);

CREATE OR REPLACE VIEW standing_files AS
FROM stored_files ANTI JOIN stored_withdrawn_runs USING (run_id)
ANTI JOIN standing_doubts USING (run_id, file_number);

CREATE OR REPLACE VIEW files_to_resend AS
SELECT withdrawn_run, file, max(run_id) AS run_id, arg_max(sha256, run_id) AS sha256,
    arg_max((withdrawn_run, sha256) IN (SELECT (run_id, sha256) FROM stored_files), run_id)
        AS same_file
FROM standing_doubts d
ANTI JOIN (FROM standing_files WHERE NOT unchanged AND sha256 <> '') USING (sha256)
ANTI JOIN standing_files since ON since.file = d.file AND since.batch_id > ended
GROUP BY withdrawn_run, d.file;

CREATE OR REPLACE VIEW lists AS
SELECT run_id, file, sha256, first.text
FROM stored_lists
JOIN (SELECT sha256, max(text) AS text FROM stored_lists GROUP BY sha256) first USING (sha256);

CREATE OR REPLACE VIEW gate_results AS
SELECT run_id, suite, expectation, description, blocking, bool_and(success) AS success,
    sum(checked)::BIGINT AS checked, sum(failed)::BIGINT AS failed,
    sum(blocked)::BIGINT AS blocked, min(ordinal) AS ordinal
FROM stored_gate_results
GROUP BY run_id, suite, expectation, description, blocking;

-- A run that was killed could not say so. Our own connections name the runs that are still alive.
CREATE OR REPLACE VIEW runs AS
WITH counts AS (
    SELECT run_id, sum(imported)::BIGINT AS imported, sum(duplicates)::BIGINT AS duplicates,
        sum(set_aside)::BIGINT AS set_aside
    FROM stored_counts
    GROUP BY run_id
)
SELECT r.run_id, r.kind,
    CASE
        WHEN w.run_id IS NOT NULL THEN 'withdrawn'
        WHEN e.status IS NOT NULL THEN e.status
        WHEN list_contains(getvariable('live_runs')::INTEGER[], r.run_id) THEN 'running'
        ELSE 'interrupted'
    END AS status,
    r.started_at, e.finished_at, coalesce(e.message, '') AS message,
    coalesce(c.imported + c.duplicates + c.set_aside, 0) AS hands_seen,
    coalesce(c.imported, 0) AS imported, coalesce(c.duplicates, 0) AS duplicates,
    coalesce(c.set_aside, 0) AS set_aside, e.errors, e.warnings, b.digest, r.version, r.paths,
    r.rulebooks, r.suites, r.mapping,
    w.withdrawn_at, coalesce(w.who, '') AS withdrawn_by, coalesce(w.reason, '') AS withdrawal_reason
FROM stored_runs r
LEFT JOIN stored_withdrawn_runs w ON w.run_id = r.run_id
LEFT JOIN stored_run_ends e ON e.run_id = r.run_id
LEFT JOIN counts c ON c.run_id = r.run_id
LEFT JOIN chain_batches b ON b.batch_id = e.batch_id;
