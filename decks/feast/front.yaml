# Drawn for poker cards: a wall in the type's colour, a plank for the name, a bottle cap for the number,
# and a torn bar tab for the words. Open the Design view of `cardgen preview` to move any of it.
layers:
  - {name: ground, shape: rectangle, box: bleed, fill: card}
  - {name: wall, image: "art/wall-{{ type }}.svg", box: [-6, -6, 75.5, 101], fit: fill, when: not look.low_ink}
  - name: stage
    box: [-3.2, -3.2, 69.9, 61]
    clip: true
    group:
      - {name: art, image: "{{ image }}", box: [-3, 12.2, 75.9, 55], fit: fill}

  - {name: plank, image: art/plank.svg, box: [1, 0.6, 61.5, 15], fit: fill, when: not look.low_ink}
  - name: titles
    font: title
    color: "#f4e8cc"
    wrap: false
    group:
      - {name: title, text: "{{ name }}", box: [5.4, 3.8, 40.1, 7], size: 13.5, valign: middle, when: value is not none}
      - {name: wide title, text: "{{ name }}", box: [5.4, 4.7, 52.7, 7], size: 15.5, valign: middle, when: value is none}

  - name: number
    when: value is not none
    group:
      - {name: cap, image: art/cap.svg, box: [46.7, 1.6, 14.4, 14.4], fit: fill, when: not look.low_ink}
      - {name: ring, shape: circle, box: [48.3, 3.4, 11.2, 10.8], stroke: {color: deep, width: 0.4}, when: look.low_ink}
      - {name: value, text: "{{ value }}", box: [47.9, 3.8, 12, 10], font: title, size: 18, color: "#17110f", align: center, valign: middle}
      - name: meaning
        text: "{{ value_label }} {arrow-right-bold}"
        box: [5.4, 10.2, 40.5, 3]
        font: narrow
        size: 6.5
        bold: true
        capitals: true
        letter_spacing: 0.08
        color: "#f2b632"
        align: right
        valign: middle

  - {name: tab, image: art/paper.svg, box: [0, 55.6, 63.5, 32], fit: fill, when: not look.low_ink}
  - name: kind
    text: "{{ icon | icon }} {{ look.type_label }}"
    box: [5, 58.4, 53.5, 4.4]
    font: title
    color: &ink "{{ 'deep' if look.low_ink else '#17110f' }}"
    valign: middle
  - {name: line, shape: line, box: [5, 63, 53.5, 0.4], stroke: {color: *ink, width: 0.4}}
  - name: traits
    box: [29, 58.4, 29.5, 4.4]
    stack: across
    gap: 1.2
    font: narrow
    size: 8.5
    bold: true
    capitals: true
    letter_spacing: 0.04
    wrap: false
    color: "#17110f"
    align: right
    valign: middle
    group:
      - {text: Large, fill: "#17110f", color: "#f4e8cc", padding: [1, 0], when: "'Large' in tags"}
      - {text: "{{ item }}", repeat: "{{ tags }}", when: item != 'Large'}
      - {text: "{{ timing }}"}

  # A stack sets its texts one under another, and shrinks them together.
  - name: words
    box: [5, 64, 53.5, 21.3]
    stack: down
    size: 10.5
    line_height: 1.08
    color: "#17110f"
    valign: middle
    group:
      - {text: "{{ advantage }}", bullet: plus-circle, size: 10.1}
      - {text: "{{ drawback }}", bullet: minus-circle-outline, bullet_color: "#8b0f14", size: 10.1}
      - {text: "{{ text }}"}
      - stack: across
        when: lose
        group:
          - &lead {text: "If you lose:", font: narrow, size: 9.25, bold: true, capitals: true, letter_spacing: 0.03, color: "#8b0f14"}
          - {text: "{{ lose }}"}
      - stack: across
        when: needs
        group:
          - {<<: *lead, text: "To get out:"}
          - {text: "{{ needs }}"}
      # The rules allow an Event out of turn only if the card says so.
      - {<<: *lead, text: Play in or out of turn, when: "timing in ('Any fight', 'Any death', 'Any escape')"}
      - {text: "{{ flavor }}", size: 8.9, italic: true, color: "#4d3826"}
