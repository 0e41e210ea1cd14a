extends: deck.yaml
subtitle: Winter timetable
back: {template: back}
values: {hand_size: 1}
cards:
  - {id: baker, count: 4}
  - {id: dawn, count: 0}
  - {name: Ice, type: weather, count: 2, text: Nobody boards.}
composition:
  total: 12
  type: {passenger: 8, weather: 4}
