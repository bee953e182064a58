"""Invented hands in the PokerStars layout."""

HOLDEM = """\
PokerStars Hand #9001:  Hold'em No Limit ($0.50/$1.00 USD) - 2021/07/04 18:00:05 CET [2021/07/04 12:00:05 ET]
Table 'Larch' 6-max Seat #1 is the button
Seat 1: ana ($100 in chips)
Seat 3: bo ($80.50 in chips)
Seat 5: cy ($1,200 in chips)
bo: posts small blind $0.50
cy: posts big blind $1
*** HOLE CARDS ***
Dealt to ana [Ah Kh]
ana: raises $2 to $3
bo: folds
cy: calls $2
*** FLOP *** [Kd 7c 2s]
cy: checks
ana: bets $4
cy: calls $4
*** TURN *** [Kd 7c 2s] [9h]
cy: checks
ana: checks
*** RIVER *** [Kd 7c 2s 9h] [3d]
cy: bets $10
ana: calls $10
*** SHOW DOWN ***
cy: shows [Qc Qd] (a pair of Queens)
ana: shows [Ah Kh] (a pair of Kings)
ana collected $33 from pot
*** SUMMARY ***
Total pot $34.50 | Rake $1.50
Board [Kd 7c 2s 9h 3d]
Seat 1: ana (button) showed [Ah Kh] and won ($33) with a pair of Kings
Seat 3: bo (small blind) folded before Flop
Seat 5: cy (big blind) showed [Qc Qd] and lost with a pair of Queens
"""

STUD = """\
PokerStars Hand #9002:  7 Card Stud Limit ($1/$2 USD) - 2021/01/04 12:00:05 ET
Table 'Rowan' 8-max
Seat 2: ana ($40 in chips)
Seat 4: bo ($40 in chips)
ana: posts the ante $0.10
bo: posts the ante $0.10
*** 3rd STREET ***
Dealt to ana [Ah Kh 9c]
Dealt to bo [3d]
bo: brings in for $0.50
ana: raises $0.50 to $1
bo: calls $0.50
*** 4th STREET ***
Dealt to ana [Ah Kh 9c] [Qs]
Dealt to bo [3d] [8c]
ana: bets $1
bo: folds
Uncalled bet ($1) returned to ana
ana collected $2.20 from pot
ana: doesn't show hand
*** SUMMARY ***
Total pot $2.20 | Rake $0
Seat 2: ana collected ($2.20)
Seat 4: bo folded on the 4th Street
"""

DRAW = """\
PokerStars Hand #9003:  5 Card Draw Limit ($1/$2 USD) - 2021/01/04 12:00:05 ET
Table 'Alder' 6-max Seat #1 is the button
Seat 1: ana ($40 in chips)
Seat 2: bo ($40 in chips)
ana: posts small blind $0.50
bo: posts big blind $1
*** DEALING HANDS ***
Dealt to ana [Ah Ad 9c 5s 2d]
ana: calls $0.50
bo: checks
bo: stands pat
ana: discards 2 cards [5s 2d]
Dealt to ana [Ah Ad 9c] [Js 4h]
bo: bets $2
ana: folds
Uncalled bet ($2) returned to bo
bo collected $2 from pot
*** SUMMARY ***
Total pot $2 | Rake $0
Seat 1: ana (button) (small blind) folded after the Draw
Seat 2: bo (big blind) collected ($2)
"""
