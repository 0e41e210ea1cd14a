format: 1
title: Harbour Aids
icon: anchor
template: aid

cards:
  - name: Your Turn
    count: 4
    text: |
      # Steps
      1. **Collect** {coin:1} for each of your docks.
      2. **Sail** one ship up to 3 spaces.
      3. **Trade** or **build**, once.
      4. **Draw** up to five cards.

      # Icons
      - {coin} Money
      - {wood} Wood, for ships
      - {stone} Stone, for docks
      - {vp} Points
  - name: Scoring
    count: 4
    color: "#0e6f7c"
    text: |
      # When the pile runs out
      Finish the round, and then add up your points.

      | For each | Points |
      |---|---|
      | dock | 3 {vp} |
      | ship | 2 {vp} |
      | 5 {coin} | 1 {vp} |

      # Ties
      The player with more ships wins.
