format: 1
title: Either Way
icon: swap-vertical-bold
template: two-ended

cards:
  - name: Harvest
    text: Gain 2 {food-apple}.
    other_name: Blight
    other_text: Each rival loses 1 {food-apple}.
    color: "#2a7a4b"
    count: 3
  - name: Market Day
    text: Trade any 2 goods for {coin:3}.
    other_name: Tax Day
    other_text: The richest player pays you {coin:1}.
    color: "#96650a"
    count: 3
  - name: Fair Wind
    text: Move your ship 3 spaces.
    other_name: Dead Calm
    other_text: No ship moves until your next turn.
    color: "#1d4e89"
    count: 3
