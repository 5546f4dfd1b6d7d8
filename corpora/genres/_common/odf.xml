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

{## The name of a style with the caller's properties. `styles` is a dict that collects them. ##}
{% macro automatic_style(styles, family, number_format="") -%}
{{ styles.setdefault((family, number_format, caller()), "style" ~ styles | length) }}
{%- endmacro %}

{## The collected styles, for <office:automatic-styles>. ##}
{% macro automatic_styles(styles) %}
{% for (family, number_format, properties), name in styles.items() %}
<style:style style:name="{{ name }}" style:family="{{ family }}"
  {% if number_format %}style:data-style-name="{{ number_format }}"{% endif %}>{{ properties }}</style:style>
{% endfor %}
{% endmacro %}

{## Attributes of <style:text-properties>, which has a font for each class of script. ##}
{% macro font_attributes(family, size, bold=false) %}
{% for name, value in {"family": "'" ~ family ~ "'", "size": size ~ "pt", "weight": "bold" if bold else "normal"}.items() %}
fo:font-{{ name }}="{{ value }}" style:font-{{ name }}-asian="{{ value }}" style:font-{{ name }}-complex="{{ value }}"
{% endfor %}
{% endmacro %}

{% macro span_attributes(cell) %}
table:number-columns-spanned="{{ cell.attrs.get('colspan', 1) }}"
table:number-rows-spanned="{{ cell.attrs.get('rowspan', 1) }}"
{% endmacro %}

{## Adds a list to `grid` for each of the table's rows: its cells, and none where a span covers a place. ##}
{% macro fill_grid(grid, table) %}
{% set places = {} %}
{% for row in table.css("tr") %}
  {% set y = loop.index0 %}
  {% set taken = places.setdefault(y, {}) %}
  {% for cell in row.iter() %}
    {% set x = range(taken | length + 1) | reject("in", taken) | first %}
    {% for down in range(cell.attrs.get("rowspan", 1) | int) %}
      {% for across in range(cell.attrs.get("colspan", 1) | int) %}
        {% do places.setdefault(y + down, {}).update({x + across: none if down or across else cell}) %}
      {% endfor %}
    {% endfor %}
  {% endfor %}
  {% do grid.append(taken | dictsort | map("last") | list) %}
{% endfor %}
{% endmacro %}
