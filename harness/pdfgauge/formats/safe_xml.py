"""The one parser of XML. It has limits, expands no entity and fetches nothing."""

from lxml import etree

from pdfgauge.errors import InputError

MAX_BYTES = 100_000_000
# This is libxml2's own limit, which it enforces.
MAX_DEPTH = 256

Element = etree._Element


def parse_xml(data: bytes, source: object) -> Element:
    """Return the root element, without comments and processing instructions."""
    check_size(len(data), source)
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        # XML allows nothing before its declaration, but editors and scripts leave blank lines.
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise InputError(f"{source}: XML nested over {MAX_DEPTH} levels deep") from None
        cause = " ".join(error.msg.split())
        raise InputError(f"{source}: cannot be read as XML ({cause})") from None
    doctype = root.getroottree().docinfo.internalDTD
    # Without its entities the text would be incomplete.
    undeclared = parser.error_log.filter_types([etree.ErrorTypes.WAR_UNDECLARED_ENTITY])
    if undeclared or (doctype is not None and doctype.entities()):
        raise InputError(f"{source}: has XML entities of its own, which are not expanded")
    return root


def check_size(size: int, source: object) -> None:
    """Refuse XML of this many bytes. A caller can ask before it reads or unpacks them."""
    if size > MAX_BYTES:
        raise InputError(f"{source}: {size:,} bytes of XML, over the limit of {MAX_BYTES:,}")


def local_name(element: Element) -> str:
    """Return an element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]
