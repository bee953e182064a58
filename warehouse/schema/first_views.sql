-- The views as the first release made them, so that `verify` can check its files untouched.

CREATE OR REPLACE VIEW current_edition AS
SELECT coalesce(max(edition), 0) AS edition FROM stored_run_ends;

CREATE OR REPLACE VIEW hand_history AS
SELECT site, hand_id, game, started_at, verdict, reason, table_name, hand_number, limit_type,
    stakes, currency, tournament, hero, rulebook, named_rulebook, players, button,
    money(ante) AS ante, money(big_blind) AS big_blind, money(big_bet) AS big_bet,
    money(pot) AS pot, money(rake) AS rake, money(fees) AS fees, board, errors, warnings,
    [{'rule': entry[1], 'reason': unescaped(entry[2])} FOR entry IN entries(unchecked)] AS unchecked,
    file, line, hand_key, run_id, edition, batch_id
FROM stored_hands;

CREATE OR REPLACE VIEW hands AS
SELECT h.* EXCLUDE (edition, batch_id)
FROM hand_history h
ANTI JOIN stored_withdrawals w ON w.hand_key = h.hand_key AND w.from_batch = h.batch_id
WHERE h.edition = (SELECT edition FROM current_edition);

CREATE OR REPLACE VIEW seat_facts AS
SELECT * EXCLUDE (edition, batch_id)
FROM stored_seats
WHERE edition = (SELECT edition FROM current_edition);

CREATE OR REPLACE VIEW seats AS
SELECT site, hand_id, seat, player, money(stack) AS stack, money(net) AS net, cards, up_cards,
    dealt_in, is_hero, showed, played, game, started_at, table_name, limit_type, stakes, currency,
    hand_key, seat_index
FROM seat_facts;

CREATE OR REPLACE VIEW actions AS
WITH packed AS (
    SELECT h.site, h.hand_id, h.started_at, h.hand_key, h.line,
        unnest(entries(h.actions)) AS entry
    FROM stored_hands h
    ANTI JOIN stored_withdrawals w ON w.hand_key = h.hand_key AND w.from_batch = h.batch_id
    WHERE h.edition = (SELECT edition FROM current_edition)
), unpacked AS (
    SELECT site, hand_id, started_at, hand_key, entry[1]::INTEGER AS event,
        line + entry[2]::BIGINT AS line, entry[3]::INTEGER AS street, entry[4]::INTEGER AS kind,
        entry[5]::INTEGER AS seat_index, coalesce(entry[6], '0')::BIGINT AS amount, entry
    FROM packed
)
SELECT a.site, a.hand_id, a.event,
    ['', 'preflop', 'flop', 'turn', 'river', 'third', 'fourth', 'fifth', 'sixth', 'seventh',
        'predraw', 'draw', 'postdraw', 'showdown'][a.street + 1] AS street,
    CASE a.seat_index WHEN -2 THEN 'house' ELSE coalesce(s.player, '') END AS player,
    ['fold', 'check', 'call', 'bet', 'raise', 'bring_in', 'timeout', 'ante', 'small_blind',
        'big_blind', 'post', 'straddle', 'dead_blind', 'street', 'burn', 'deal', 'board', 'look',
        'discard', 'show', 'muck', 'forfeit', 'buy_in', 'return', 'award', 'rake', 'fee', 'carry',
        'house_money', 'cash_out', 'side_payment', 'cancel', 'stake', 'settle'][a.kind + 1] AS action,
    money(a.amount) AS amount,
    coalesce(a.entry[7], '') AS cards, coalesce(a.entry[8], '') AS up_cards,
    coalesce(a.entry[9], '') = '1' AS all_in, unescaped(coalesce(a.entry[10], '')) AS detail,
    nullif(a.entry[11], '')::BIGINT / 1e6 AS seconds, a.line, a.started_at, a.hand_key
FROM unpacked a
LEFT JOIN seat_facts s ON s.hand_key = a.hand_key AND s.seat_index = a.seat_index
    AND s.hand_id = a.hand_id;

CREATE OR REPLACE VIEW triage_history AS
SELECT finding_id, status, note, who, decided_at, batch_id AS sequence FROM stored_triage;

CREATE OR REPLACE VIEW finding_history AS
SELECT finding_id, site, hand_id, rule, severity, street, player, file, line, event, expected,
    actual, money(amount) AS amount, currency, message, setting,
    [{'player': unescaped(entry[1]), 'amount': money(entry[2]::BIGINT)} FOR entry IN entries(owed)]
        AS owed,
    game, started_at, table_name, stakes, rulebook, hand_key, ordinal, run_id, edition, batch_id
FROM stored_findings;

CREATE OR REPLACE VIEW findings AS
WITH latest AS (
    SELECT * FROM stored_triage
    QUALIFY row_number() OVER (PARTITION BY finding_id ORDER BY batch_id DESC) = 1
)
SELECT f.* EXCLUDE (edition, batch_id), coalesce(t.status, 'open') AS status,
    coalesce(t.note, '') AS note, coalesce(t.who, '') AS decided_by, t.decided_at
FROM finding_history f
ANTI JOIN stored_withdrawals w ON w.hand_key = f.hand_key AND w.from_batch = f.batch_id
LEFT JOIN latest t ON t.finding_id = f.finding_id
WHERE f.edition = (SELECT edition FROM current_edition);

CREATE OR REPLACE VIEW texts AS
SELECT hand_key, file, line, text, form, context, run_id, file_number FROM stored_texts;

CREATE OR REPLACE VIEW set_aside AS
WITH aside AS (
    SELECT * FROM stored_set_aside WHERE edition = (SELECT edition FROM current_edition)
), whole AS (
    SELECT DISTINCT identity FROM stored_hands
    WHERE edition = (SELECT edition FROM current_edition)
        AND identity IN (SELECT identity FROM aside WHERE verdict <> 'conflicting')
)
SELECT site, hand_id, game, started_at, table_name, verdict, reason, file, line,
    verdict <> 'conflicting' AND identity IN (SELECT identity FROM whole) AS resolved,
    hand_key, run_id
FROM aside;

CREATE OR REPLACE VIEW tallies AS
SELECT hour, site, game, table_name, stakes, currency, hero, rulebook, named_rulebook, verdict,
    unchecked <> '' AS partly_checked, hands, money(rake) AS rake
FROM stored_tallies
WHERE edition = (SELECT edition FROM current_edition);

CREATE OR REPLACE VIEW unchecked_tallies AS
WITH packed AS (
    SELECT hour, site, game, table_name, hands, unnest(entries(unchecked)) AS entry
    FROM stored_tallies
    WHERE edition = (SELECT edition FROM current_edition)
)
SELECT hour, site, game, table_name, entry[1] AS rule, unescaped(entry[2]) AS reason, hands
FROM packed;

CREATE OR REPLACE VIEW players AS
SELECT site, player, sum(hands)::BIGINT AS hands, sum(hero_hands)::BIGINT AS hero_hands,
    min(first_at) AS first_at, max(last_at) AS last_at
FROM stored_players
WHERE edition = (SELECT edition FROM current_edition)
GROUP BY site, player;

CREATE OR REPLACE VIEW files AS
SELECT run_id, file_number, file, sha256, hands, unchanged FROM stored_files;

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
        WHEN e.status IS NOT NULL THEN e.status
        WHEN list_contains(getvariable('live_runs')::INTEGER[], r.run_id) THEN 'running'
        ELSE 'interrupted'
    END AS status,
    r.started_at, e.finished_at, coalesce(e.message, '') AS message,
    coalesce(c.imported + c.duplicates + c.set_aside, 0) AS hands_seen,
    coalesce(c.imported, 0) AS imported, coalesce(c.duplicates, 0) AS duplicates,
    coalesce(c.set_aside, 0) AS set_aside, e.errors, e.warnings, b.digest, r.version, r.paths,
    r.rulebooks, r.suites
FROM stored_runs r
LEFT JOIN stored_run_ends e ON e.run_id = r.run_id
LEFT JOIN counts c ON c.run_id = r.run_id
LEFT JOIN chain_batches b ON b.batch_id = e.batch_id;
