{## Macros for the designs in flat OpenDocument: Writer, Impress and Calc. ##}

{## A piece of the document's text. ##}
{% macro run(node) %}<text:span text:style-name="run{{ node.attrs.n }}">{{ node.text() }}</text:span>{% endmacro %}

{## The styles that `run` names, for <office:automatic-styles>. ##}
{% macro run_styles() %}
{% for piece in runs %}
<style:style style:name="run{{ piece.attrs.n }}" style:family="text">
{%- if mark(piece) %}<style:text-properties fo:color="#{{ mark(piece) }}"/>{% endif -%}
</style:style>
{% endfor %}
{% endmacro %}

{## The attributes of <office:document>; `kind` is text, presentation or spreadsheet. ##}
{% macro document_attributes(kind) %}
{% for prefix in ["office", "style", "text", "table", "presentation"] %}
xmlns:{{ prefix }}="urn:oasis:names:tc:opendocument:xmlns:{{ prefix }}:1.0"
{% endfor %}
xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"
xmlns:number="urn:oasis:names:tc:opendocument:xmlns:datastyle:1.0"
xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"
xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"
xmlns:xlink="http://www.w3.org/1999/xlink"
office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.{{ kind }}"
{% endmacro %}
