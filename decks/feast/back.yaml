layers:
  - {name: night, shape: rectangle, box: bleed, fill: "#2a0a0c"}
  - {name: wall, image: art/back.svg, box: [-6, -6, 75.5, 101], fit: fill}
  - {name: logo, text: "{{ deck.title }}", box: [4, 9.6, 55.5, 16], font: title, size: 39, line_height: 1, capitals: true, color: "#f4e8cc", align: center, valign: middle}
  - {name: bite, image: art/bite.svg, box: [0, 10.5, 63.5, 20], fit: fill, when: not look.low_ink}
