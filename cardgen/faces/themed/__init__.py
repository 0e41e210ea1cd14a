"""Works out the boxes of a card that a theme draws, so that like cards look alike.

Lengths are in mm and text sizes in pt. A template asks for the result with `look.layout(...)`.
"""
