title: Moon Market
theme: theme
icon: moon-waning-crescent
cards:
  - {name: Silk, type: ware, count: 2, value: 3, value_label: coins, icon: tshirt-crew, weight: 1, text: "Sell for {star} each."}
  - {name: Ambush, type: event, color: darkred, text: Take a ware from a neighbour., flavor: Mind the craters.}
  - {name: Coin, size: 25x25mm, shape: hex, value: 5}
  - {name: How to play, template: rules}
rules:
  - {title: Turn, summary: "Draw one card, then sell one.", text: "Draw one card, then sell one ware."}
