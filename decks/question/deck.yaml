format: 1
title: Pocket Quiz
icon: help
template: question          # `answer` goes on the back; print with --layout duplex or fold

types:
  space: {color: "#3730a3", icon: rocket-launch}
  nature: {color: "#2a7a4b", icon: leaf}
  numbers: {color: "#b3401f", icon: calculator}

cards:
  - {type: space, text: "Which planet is the largest?", a: Saturn, b: Jupiter, c: Neptune, answer: Jupiter}
  - {type: space, text: "How many moons has Mars?", a: None, b: One, c: Two, answer: Two}
  - {type: nature, text: "How many hearts has an octopus?", a: One, b: Three, c: Eight, answer: Three}
  - {type: nature, text: "Which tree grows from an acorn?", a: Oak, b: Beech, c: Elm, answer: Oak}
  - {type: numbers, text: "Which of these is a prime?", a: 51, b: 57, c: 59, answer: 59}
  - {type: numbers, text: "How many edges has a cube?", a: 8, b: 12, c: 16, answer: 12}
