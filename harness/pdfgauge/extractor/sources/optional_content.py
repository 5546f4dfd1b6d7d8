"""Which layers (optional content) a viewer shows when it opens a document."""

from typing import Any

from pdfgauge.formats.tagged_pdf.objects import as_dict, as_list, as_name, object_number


class Layers:
    def __init__(self, catalog: dict[str, Any]) -> None:
        properties = as_dict(catalog.get("OCProperties"))
        default = as_dict(properties.get("D"))
        self._off = _numbers(default.get("OFF"))
        if as_name(default.get("BaseState")) == "OFF":
            self._off |= _numbers(properties.get("OCGs")) - _numbers(default.get("ON"))
        for rule in map(as_dict, as_list(default.get("AS"))):
            if as_name(rule.get("Event")) == "View":
                groups = as_list(rule.get("OCGs"))
                self._off -= _numbers([group for group in groups if _view_state(group) == "ON"])
        self._has_layers = bool(properties)

    def is_off(self, reference: Any) -> bool:
        """Return whether a group, or a membership dictionary, hides its content."""
        if reference is None or not self._has_layers:
            return False
        layer = as_dict(reference)
        if "VE" in layer:
            return not self._holds(layer["VE"])
        if "OCGs" not in layer:
            return not self._holds(reference)
        states = [self._holds(group) for group in as_list(layer["OCGs"]) if as_dict(group)]
        hides = {"AllOn": not all(states), "AnyOff": all(states), "AllOff": any(states)}
        return bool(states) and hides.get(as_name(layer.get("P")), not any(states))

    def _holds(self, expression: Any) -> bool:
        """Return whether a group is on, or a visibility expression is true."""
        if as_dict(expression):
            return _view_state(expression) != "OFF" and object_number(expression) not in self._off
        operator, *operands = as_list(expression) or [None]
        states = [self._holds(operand) for operand in operands]
        results = {"And": all(states), "Or": any(states), "Not": not any(states)}
        return results.get(as_name(operator), True)


def _view_state(group: Any) -> str:
    """Return a group's state on a screen. It is "OFF" for a watermark that is only printed."""
    return as_name(as_dict(as_dict(as_dict(group).get("Usage")).get("View")).get("ViewState"))


def _numbers(groups: Any) -> set[int]:
    return {number for group in as_list(groups) if (number := object_number(group))}
