format: 1
title: Playing Cards
icon: cards-playing
color: "#8c1d2f"
template: pips

cards:
  # One entry makes all 52: each value in each suit.
  - each:
      suit: [Spades, Hearts, Diamonds, Clubs]
      value: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]
    id: "{{ value }}-{{ suit }}"
  - {name: Joker, count: 2, value: "★", icon: drama-masks, color: "#6f3aa8"}

composition:
  total: 54
  suit: {Spades: 13, Hearts: 13, Diamonds: 13, Clubs: 13}
