-- The ledger's views: settlements, as triage and persons' decisions leave them, against payments.

-- Another copy of a hand may name its Hero after he was paid.
CREATE OR REPLACE VIEW standing_heroes AS
SELECT hand_key, 'Hero' AS player, arg_max(player, batch_id) AS name
FROM stored_nets
WHERE hand_key IN (
    SELECT hand_key FROM stored_payments WHERE player = 'Hero'
    UNION ALL SELECT hand_key FROM stored_settlement_decisions WHERE contains(owed, 'Hero')
)
GROUP BY hand_key, seat_index HAVING bool_or(stored_nets.player = 'Hero');

-- A payment follows its hand's last result, even a withdrawn one, and so any renaming of the site.
CREATE OR REPLACE VIEW payments AS
WITH paid_hands AS (
    SELECT hand_key, site, hand_id, game, started_at, table_name, stakes
    FROM stored_hands WHERE hand_key IN (SELECT hand_key FROM stored_payments)
    QUALIFY row_number() OVER (PARTITION BY hand_key ORDER BY batch_id DESC) = 1
)
SELECT p.reference, h.site, h.hand_id, coalesce(n.name, p.player) AS player, p.currency,
    money(p.amount) AS amount, p.note, p.who, p.recorded_at, p.reverses,
    p.reference IN (SELECT reverses FROM stored_payments) AS reversed,
    h.game, h.started_at, h.table_name, h.stakes, p.hand_key, p.batch_id AS sequence, p.ordinal
FROM stored_payments p
JOIN paid_hands h ON h.hand_key = p.hand_key
LEFT JOIN standing_heroes n ON n.hand_key = p.hand_key AND n.player = p.player;

CREATE OR REPLACE VIEW settlement_decisions AS
SELECT hand_key, errors,
    [{'player': unescaped(entry[1]), 'amount': money(entry[2]::BIGINT)} FOR entry IN entries(owed)]
        AS owed,
    note, who, decided_at, batch_id AS sequence
FROM stored_settlement_decisions;

CREATE OR REPLACE VIEW ledger_settlements AS
WITH triaged AS (
    SELECT hand_key, count(*) FILTER (status = 'open') AS open_errors,
        string_agg(finding_id, ' ' ORDER BY finding_id) FILTER (status <> 'dismissed') AS errors,
        coalesce(list(rule) FILTER (status = 'dismissed'), []) AS dismissed
    FROM findings WHERE severity = 'error' GROUP BY hand_key
), latest AS (
    FROM settlement_decisions
    QUALIFY row_number() OVER (PARTITION BY hand_key, errors ORDER BY sequence DESC) = 1
), judged AS (
    SELECT s.*, t.open_errors, t.errors,
        t.errors IS NOT NULL AND (s.basis = 'undetermined' OR list_has_any(s.rules, t.dismissed))
            AS decidable
    FROM settlements s JOIN triaged t ON t.hand_key = s.hand_key
)
SELECT s.site, s.hand_id, s.currency,
    CASE
        WHEN s.errors IS NULL THEN 'dismissed'
        WHEN s.decidable AND d.sequence IS NULL THEN 'undetermined'
        WHEN s.open_errors > 0 THEN 'open'
        ELSE 'confirmed'
    END AS status,
    CASE WHEN d.sequence IS NOT NULL THEN 'decided' WHEN s.decidable THEN 'undetermined'
        ELSE s.basis END AS basis,
    if(s.decidable AND s.basis <> 'undetermined',
        'it rests on an error that was dismissed, while another stands', s.reason) AS reason,
    s.decidable, s.open_errors, coalesce(s.errors, '') AS errors, d.owed AS decided,
    coalesce(d.note, '') AS note, coalesce(d.who, '') AS decided_by, d.decided_at,
    coalesce(d.sequence, 0) AS decision, s.game, s.started_at, s.table_name, s.stakes, s.hand_key
FROM judged s
LEFT JOIN latest d ON d.hand_key = s.hand_key AND d.errors = s.errors AND s.decidable;

CREATE OR REPLACE VIEW ledger AS
WITH settled AS MATERIALIZED (FROM ledger_settlements), shares AS (
    SELECT hand_key, player, if(status = 'dismissed', 0, amount) AS amount
    FROM settled JOIN owed o USING (hand_key) WHERE NOT decidable AND o.amount <> 0
    UNION ALL
    SELECT hand_key, coalesce(name, player), amount
    FROM (SELECT hand_key, unnest(decided, recursive := true) FROM settled)
    LEFT JOIN standing_heroes USING (hand_key, player)
    UNION ALL
    SELECT DISTINCT hand_key, player, NULL
    FROM settled JOIN derived_finding_seats USING (hand_key) WHERE status = 'undetermined'
), due AS (
    SELECT site, hand_id, currency, player, amount FROM shares JOIN settled USING (hand_key)
), moved AS (
    SELECT site, hand_id, currency, player,
        sum(amount) FILTER (amount > 0 AND NOT reversed) AS paid,
        -sum(amount) FILTER (amount < 0 AND NOT reversed) AS clawed_back,
        max(number) FILTER (amount > 0) AS times_paid,
        max(number) FILTER (amount < 0) AS times_clawed_back,
        arg_max({'game': game, 'started_at': started_at, 'table_name': table_name,
            'stakes': stakes, 'hand_key': hand_key}, sequence) AS hand
    FROM (SELECT *, split_part(reference, '-', -1)::INTEGER AS number FROM payments)
    WHERE reverses = '' GROUP BY ALL
), lines AS (
    SELECT site, hand_id, player, e.currency, coalesce(s.status, 'gone') AS status,
        coalesce(s.basis, '') AS basis,
        if(s.status = 'undetermined', NULL, coalesce(amount, 0)) AS amount,
        coalesce(paid, 0) AS paid, coalesce(clawed_back, 0) AS clawed_back,
        coalesce(times_paid, 0) AS times_paid, coalesce(times_clawed_back, 0) AS times_clawed_back,
        coalesce(s.game, hand.game) AS game, coalesce(s.started_at, hand.started_at) AS started_at,
        coalesce(s.table_name, hand.table_name) AS table_name,
        coalesce(s.stakes, hand.stakes) AS stakes, coalesce(s.hand_key, hand.hand_key) AS hand_key
    FROM (FROM due FULL JOIN moved USING (site, hand_id, currency, player)) e
    LEFT JOIN settled s USING (site, hand_id)
), balanced AS (
    SELECT *, amount - paid + clawed_back AS balance,
        if(status IN ('open', 'undetermined'), 0, balance) AS payable
    FROM lines
)
SELECT site, hand_id, player, currency, status, basis,
    if(amount < 0, 0, amount)::DECIMAL(18, 4) AS owed,
    if(status = 'confirmed' AND amount > 0, amount, 0)::DECIMAL(18, 4) AS confirmed,
    paid::DECIMAL(18, 4) AS paid, greatest(payable, 0)::DECIMAL(18, 4) AS to_pay,
    if(amount > 0, 0, -amount)::DECIMAL(18, 4) AS overpaid,
    clawed_back::DECIMAL(18, 4) AS clawed_back,
    greatest(-payable, 0)::DECIMAL(18, 4) AS to_claw_back, balance::DECIMAL(18, 4) AS balance,
    (status = 'undetermined')::INTEGER AS undetermined,
    ((paid > 0 OR clawed_back > 0) AND balance IS DISTINCT FROM 0)::INTEGER AS changed,
    CASE
        WHEN payable > 0 THEN 'PAY-' || {debt_id} || '-' || (times_paid + 1)
        WHEN payable < 0 THEN 'CLAW-' || {debt_id} || '-' || (times_clawed_back + 1)
        ELSE ''
    END AS reference,
    game, started_at, table_name, stakes, hand_key
FROM balanced;

CREATE OR REPLACE VIEW balances AS
SELECT site, player, currency, {ledger_sums} FROM ledger GROUP BY site, player, currency;
