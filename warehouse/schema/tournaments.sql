-- All that is said of a player in a tournament, as one row. A summary or a header states totals, so
-- two of one entry say the same, and outrank the hands, which each state only what befell in them.
WITH known AS (
    SELECT site, player FROM derived_players WHERE hero_hands > 0
    UNION SELECT site, player FROM derived_results WHERE own AND player <> ''
), his AS (
    SELECT *, (site, player) IN (SELECT (site, player) FROM known) AS is_owner
    FROM derived_results WHERE own OR player IN (SELECT player FROM known) OR ?
), owners AS (
    -- A summary that names no owner is of the one owner who is known to have played.
    SELECT site, tournament, min(player) AS player, min(place) AS place FROM his
    WHERE is_owner AND tournament IN (SELECT tournament FROM derived_results WHERE player = '')
    GROUP BY ALL HAVING min(player) = max(player)
), named AS MATERIALIZED (
    SELECT his.* REPLACE (coalesce(owners.player, his.player) AS player)
    FROM (FROM his WHERE own OR is_owner OR ?) AS his LEFT JOIN owners
        ON owners.site = his.site AND owners.tournament = if(his.player = '', his.tournament, NULL)
            AND coalesce(his.place = owners.place, true)
), each_entry AS (
    SELECT site, tournament, part, player, min(started_at) AS started_at, min(place) AS place,
        max(COLUMNS([
            'name', 'entrants', 'currency', 'cost', 'by_ticket', 'knockout', 'entries', 'rebuys',
            'rebuy_cost', 'prize', 'bounties', 'other_prize', 'other_value'
        ])),
        bool_or(source = 'header') AS in_header
    FROM named WHERE source <> 'hand' GROUP BY site, tournament, part, player, entry
), told AS (
    SELECT site, tournament, part, player, min(started_at) AS started_at, min(place) AS place,
        max(COLUMNS(['name', 'entrants', 'currency', 'cost', 'by_ticket', 'knockout'])),
        sum(COLUMNS(['entries', 'rebuys', 'bounties'])),
        if(count(rebuy_cost) = count(*), sum(rebuy_cost), NULL) AS rebuy_cost,
        bool_and(prize IS NOT NULL OR other_prize <> '') AS is_paid, sum(prize) AS prize,
        coalesce(string_agg(nullif(other_prize, ''), ' + ' ORDER BY other_prize), '') AS other_prize,
        sum(other_value) AS other_value, bool_or(in_header) AS in_header
    FROM each_entry GROUP BY site, tournament, part, player
), seen AS (
    -- Only his last hand can give his finish. After any other he entered again.
    SELECT site, tournament, part, player, min(started_at) AS started_at,
        max(COLUMNS(['name', 'currency', 'cost', 'by_ticket', 'knockout'])),
        sum(COLUMNS(['entries', 'rebuys', 'bounties'])),
        if(count(rebuy_cost) = count(*), sum(rebuy_cost), NULL) AS rebuy_cost,
        max(turn) % 2 = 1 AS is_out,
        arg_max_null(COLUMNS(['place', 'prize', 'other_prize', 'other_value']), turn)
    FROM (
        SELECT *, 2 * abs(coalesce(epoch(started_at)::BIGINT, 0)) + entries AS turn
        FROM named WHERE source = 'hand'
    )
    GROUP BY site, tournament, part, player
), merged AS (
    SELECT site, tournament, part, player,
        coalesce(nullif(t.name, ''), s.name, '') AS name,
        coalesce(t.started_at, s.started_at) AS started_at, t.entrants,
        coalesce(nullif(t.currency, ''), s.currency, '') AS currency,
        coalesce(t.cost, s.cost) AS cost, greatest(t.by_ticket, s.by_ticket) AS by_ticket,
        greatest(t.knockout, s.knockout) AS knockout,
        greatest(t.entries, s.entries + (NOT s.is_out)::INTEGER) AS entries,
        greatest(t.rebuys, s.rebuys) AS rebuys,
        CASE WHEN t.rebuy_cost > 0 OR s.rebuys IS NULL OR s.rebuys = 0 AND t.rebuys IS NOT NULL
            THEN t.rebuy_cost ELSE s.rebuy_cost END AS rebuy_cost,
        least(t.place, s.place) AS place,
        -- Without his last hand, others with bounties are likely to be missing too.
        coalesce(t.bounties, if(s.is_out, s.bounties, NULL)) AS bounties,
        unnest(CASE WHEN t.is_paid AND NOT coalesce(s.place < t.place, false)
            THEN {'prize': t.prize, 'other_prize': t.other_prize, 'other_value': t.other_value}
            ELSE {
                'prize': s.prize, 'other_prize': coalesce(s.other_prize, ''),
                'other_value': s.other_value
            }
        END),
        t.in_header IS TRUE OR s.entries IS NOT NULL AS has_hands
    FROM told t FULL JOIN seen s USING (site, tournament, part, player)
), summed AS (
    SELECT * REPLACE (if(prize = 0 AND other_prize <> '', NULL, prize) AS prize),
        cost * entries + rebuy_cost AS spent,
        if(other_prize = '', prize, coalesce(prize, 0) + other_value)
            + if(knockout, bounties, 0) AS won
    FROM merged
)
SELECT *, won - spent AS profit FROM summed
