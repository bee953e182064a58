-- Each table's chips, followed from hand to hand and added up by day.
WITH dealt AS MATERIALIZED (
    SELECT hand_key, day, site, table_name, currency, started_at, hand_number, rake, fees,
        verdict = 'void' AS void, game = 'ultimate-holdem' AS banked
    FROM (?) WHERE currency <> 'tournament'
), moved AS MATERIALIZED (
    -- A jackpot that is paid to his account comes to the table and leaves it at once.
    SELECT hand_key, actor AS seat_index,
        sum(amount) FILTER (kind = {buy_in})::BIGINT AS bought,
        sum(amount) FILTER (kind = {leave} OR kind >= {jackpot} AND detail = 'account')::BIGINT AS cashed,
        sum(amount) FILTER (kind = {carry})::BIGINT AS carried,
        sum(amount) FILTER (kind >= {jackpot})::BIGINT AS jackpots,
        sum(amount) FILTER (kind IN ({house_money}, {side_payment}))::BIGINT AS house,
        bool_or(kind = {cash_out}) AS sold,
        arg_max(kind, ordinal) FILTER (detail IS DISTINCT FROM 'account') = {leave} AS gone
    FROM derived_actions JOIN dealt USING (hand_key)
    WHERE kind IN ({buy_in}, {leave}) OR NOT void
        AND kind IN ({carry}, {jackpot}, {promotion}, {house_money}, {side_payment}, {cash_out})
    GROUP BY ALL
), sat AS NOT MATERIALIZED (
    SELECT hand_key, player, stack, net, records, carried_in,
        stack + net + coalesce(bought, 0) - coalesce(cashed, 0) AS kept, if(gone, 0, kept) AS ended
    FROM (FROM derived_seats WHERE ?) SEMI JOIN dealt USING (hand_key)
    LEFT JOIN moved USING (hand_key, seat_index)
), stacks AS (
    SELECT hand_key, count(stack) = count(*) AS known, sum(stack)::BIGINT AS began,
        sum(ended)::BIGINT AS ended, sum(net)::BIGINT AS net,
        coalesce(sum(kept - sat.ended), 0)::BIGINT AS left_behind,
        bit_xor(hash(player, stack)) AS at_start, bit_xor(hash(player, sat.ended)) AS at_end,
        bit_and(coalesce(records, 0)) AS records, max(carried_in) AS carried_in
    FROM sat GROUP BY hand_key
), flows AS (
    SELECT hand_key, sum(COLUMNS(* EXCLUDE (hand_key, seat_index, sold, gone)))::BIGINT,
        bool_or(sold) AS sold
    FROM moved GROUP BY hand_key
), counted AS (
    SELECT d.*, at_start, at_end, records, bought, cashed, jackpots, carried_in,
        void OR records & {AWARDS} > 0 AS paid_out,
        void OR paid_out AND records & {RAKE_STATED} > 0 AS stated,
        if(void, carried_in, coalesce(carried, 0)) AS carried_out,
        -- What the hand itself made or lost. Against the house, that is the house's side of it.
        net + rake + fees + carried_out - carried_in - coalesce(jackpots, 0) AS made,
        if(banked OR sold, made, coalesce(house, 0)) AS from_house,
        if(stated, made - from_house - left_behind, 0) AS within,
        if(known, began + carried_in, NULL) AS opening,
        if(known AND paid_out, ended + carried_out, NULL) AS closing
    FROM dealt d JOIN stacks USING (hand_key) LEFT JOIN flows USING (hand_key)
), ordered AS MATERIALIZED (
    SELECT *, lag(hand_key) OVER run AS key_before, lag(closing) OVER run AS closing_before,
        lag(carried_out) OVER run AS carried_before, lag(void) OVER run AS void_before,
        lag(at_end) OVER run <> at_start AS changed,
        records & lag(records) OVER run & {BUY_INS} > 0 AS buy_ins_recorded,
        lag(day) OVER run IS DISTINCT FROM day OR key_before IS NULL AS opens,
        lead(day) OVER run IS DISTINCT FROM day OR lead(hand_key) OVER run IS NULL AS closes,
        coalesce(table_name <> '' AND hand_number - 1 = lag(hand_number) OVER run
            AND started_at - lag(started_at) OVER run <= INTERVAL 24 HOURS
            AND opening + closing_before IS NOT NULL, false) AS follows
    FROM counted
    WINDOW run AS (PARTITION BY site, table_name, currency ORDER BY started_at, hand_number, hand_key)
), disturbed AS MATERIALIZED (
    SELECT hand_key, key_before, void_before, buy_ins_recorded FROM ordered
    WHERE follows AND changed
), held AS MATERIALIZED (
    SELECT hand_key, player, sum(stack) AS began, sum(ended) AS ended
    FROM sat WHERE hand_key IN (SELECT unnest([hand_key, key_before]) FROM disturbed) GROUP BY ALL
), jumps AS (
    -- Only those who sat in both hands. A void hand may take its buy-ins with it.
    SELECT d.hand_key, sum(now.began - was.ended) AS jumped, count(*) AS stacks_changed
    FROM disturbed d
    JOIN held now ON now.hand_key = d.hand_key
    JOIN held was ON was.hand_key = d.key_before AND was.player = now.player
    WHERE now.began <> was.ended AND (buy_ins_recorded OR now.began < was.ended)
        AND NOT (void_before AND now.began = was.began)
    GROUP BY ALL
), checked AS (
    SELECT *, coalesce(jumped, 0) + if(follows, carried_in - carried_before, 0) AS between_hands
    FROM ordered LEFT JOIN jumps USING (hand_key)
), days AS (
    SELECT day, site, table_name, currency, count(*) AS hands,
        max(if(follows, closing_before, opening)) FILTER (opens) AS opening,
        if(bool_and(records & {BUY_INS} > 0), coalesce(sum(bought), 0), sum(bought)) AS buy_ins,
        sum(cashed) AS cash_outs, sum(jackpots) AS jackpots,
        sum(rake) FILTER (stated) AS known_rake, sum(fees) FILTER (stated) AS known_fees,
        sum(from_house) AS house, max(closing) FILTER (closes) AS closing,
        sum(within + between_hands) AS found,
        count(*) FILTER (within <> 0 OR between_hands <> 0 OR stacks_changed > 0) AS faulty_hands,
        count(*) FILTER (NOT stated OR if(follows, NOT buy_ins_recorded, NOT opens))
            AS unchecked_hands,
        bool_and(stated) AS stated
    FROM checked GROUP BY day, site, table_name, currency
), totalled AS (
    SELECT *, if(stated, known_rake, NULL) AS rake, if(stated, known_fees, NULL) AS fees,
        if(faulty_hands = 0 AND unchecked_hands > 0, NULL, found) AS difference,
        closing - opening - coalesce(buy_ins, 0) + coalesce(cash_outs, 0) + coalesce(rake, 0)
            + coalesce(fees, 0) - coalesce(jackpots, 0) - house - found AS unrecorded
    FROM days
)
SELECT day, site, table_name, currency, hands, money(opening) AS opening, money(buy_ins) AS buy_ins,
    -- No record promises its cash-outs, but stacks that are all accounted for prove that none is missing.
    money(coalesce(cash_outs, CASE WHEN unchecked_hands = 0 AND unrecorded = 0 THEN 0 END)) AS cash_outs,
    money(rake) AS rake, money(fees) AS fees,
    money(jackpots) AS jackpots, money(house) AS house, money(unrecorded) AS unrecorded,
    money(difference) AS difference, money(closing) AS closing, faulty_hands, unchecked_hands,
    CASE WHEN faulty_hands > 0 THEN 'differs' WHEN unchecked_hands > 0 THEN 'incomplete'
        ELSE 'balanced' END AS status
FROM totalled
