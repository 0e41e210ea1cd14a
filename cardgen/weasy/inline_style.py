"""Adds to an element's `style` attribute, which is how a laid-out face is changed for its next layout."""

from xml.etree.ElementTree import Element


def add_style(element: Element, declarations: str) -> None:
    element.set("style", f"{element.get('style', '').rstrip('; ')};{declarations}".lstrip(";"))
