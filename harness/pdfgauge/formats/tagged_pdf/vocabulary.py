"""The standard meaning of the roles and classes that a structure tree defines for itself."""

from typing import Any

from playa.pdftypes import resolve1

from pdfgauge.formats.tagged_pdf.objects import as_dict, as_list, as_name

# Office maps these to Sect, which would lose what they are.
_OFFICE_ROLES = {
    **dict.fromkeys(["Annotation", "Textbox", "TextBox"], "Aside"),
    **dict.fromkeys(["Header", "Footer"], "Artifact"),
    "Chart": "Figure",
}


class Vocabulary:
    def __init__(self, root: dict[str, Any]) -> None:
        self._role_map = as_dict(root.get("RoleMap"))
        self._class_map = as_dict(root.get("ClassMap"))
        # LibreOffice tags a frame as Div, and names the style of the text in it.
        has_frames = "frame contents" in map(str.lower, self._role_map)
        self._office_roles = _OFFICE_ROLES | ({"Div": "Aside"} if has_frames else {})

    def role(self, node: dict[str, Any]) -> str:
        role, namespace = as_name(node.get("S")), as_dict(node.get("NS"))
        passed = set()
        while role not in passed and role not in _OFFICE_ROLES:
            passed.add(role)
            role_map = as_dict(namespace.get("RoleMapNS")) or self._role_map
            # In PDF 2.0, a role may be mapped to a role and its namespace.
            mapped, namespace_reference, *_ = [*as_list(role_map.get(role)), None, None]
            # PDF 1.7 lacks these, so files map them to what older readers know.
            if not as_name(mapped) or role in ("Aside", "FENote", "Artifact"):
                break
            role, namespace = as_name(mapped), as_dict(namespace_reference)
        return self._office_roles.get(role, role)

    def spans(self, node: dict[str, Any]) -> dict[str, str]:
        classes = (self._class_map.get(as_name(name)) for name in as_list(node.get("C")))
        # The element's own attributes come last, as they override those of its classes.
        owners = [owner for entry in (*classes, node.get("A")) for owner in as_list(entry)]
        return {
            name.lower(): str(resolve1(attributes[name]))
            for attributes in map(as_dict, owners)
            for name in ("RowSpan", "ColSpan")
            if name in attributes
        }
