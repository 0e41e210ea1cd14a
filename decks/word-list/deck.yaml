format: 1
title: Say It Sideways
icon: comment-question
template: word-list

types:
  kitchen: {color: "#b3401f"}
  outdoors: {color: "#2a7a4b"}

fields:
  forbidden: {type: list, show: list, label: false}

cards:
  - {name: Kettle, type: kitchen, forbidden: "boil, water, tea, whistle, steam"}
  - {name: Pancake, type: kitchen, forbidden: "flip, flat, syrup, batter, pan"}
  - {name: Colander, type: kitchen, forbidden: "holes, drain, pasta, bowl, rinse"}
  - {name: Glacier, type: outdoors, forbidden: "ice, slow, melt, mountain, cold"}
  - {name: Hammock, type: outdoors, forbidden: "swing, trees, nap, net, hang"}
  - {name: Scarecrow, type: outdoors, forbidden: "straw, field, birds, farm, hat"}
