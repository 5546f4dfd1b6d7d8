{## The stationery of invoices and statements. The file that includes it sets `table_styles`. ##}
{% from "_common/business.html" import palettes %}
{% from "_common/typst.typ" import run %}
{% set ink, tint = pick(*palettes) %}
{% set table_style, head_style = pick(*table_styles), pick("dark", "tint", "rule") %}
{% set box_style = pick("", "inset: 2.5mm, fill: tint,", "inset: 2.5mm, stroke: 0.5pt + ink,") %}
{% set head = document.css_first('[data-optional="running-head"]') %}
{% set number = document.css_first('[data-optional="page-number"]') %}
{## The Typst function that sets an element, by the element's class or tag. ##}
{% set functions = {
  "name": "name", "label": "caption", "subject": "strong", "due": "due", "small": "small", "b": "strong",
  "u": "underline.with(offset: 0.2em)", "h1": "heading.with(level: 1)", "h2": "heading.with(level: 2)"} %}

{% macro children(node) %}
  {%- for child in node.iter(include_text=true) %}{{ element(child) }}{% endfor %}
{%- endmacro %}

{% macro element(node) %}
  {%- set classes = (node.attributes.get("class") or "").split() %}
  {%- if node.tag == "x-run" %}{{ run(node) }}
  {%- elif node.tag == "-text" %}{{ " " }}
  {%- elif node.tag == "br" %}#linebreak();
  {%- elif "data-optional" in node.attributes %}
  {%- elif node.tag == "svg" %}#{{ picture(node) }};
  {%- elif node.tag == "table" %}{{ grid_of_cells(node, classes[0]) }}
  {%- elif "row" in classes %}{{ row(node, classes[1]) }}
  {%- elif node.tag == "aside" %}{{ aside(node, classes) }}
  {%- else %}
    {%- set function = functions.get(classes[0] if classes else node.tag) %}
    {%- if function %}#{{ function }}()[{{ children(node) }}];{% else %}{{ children(node) }}{% endif %}
    {%- if node.tag == "p" %}#parbreak();{% endif %}
  {%- endif %}
{%- endmacro %}

{% macro picture(node) %}
  {%- set source = node.html.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg" color="' ~ ink ~ '"') -%}
  image(bytes({{ source | typst }}), width: {{ 13 if node.attrs.class == "logo" else 42 }}mm)
{%- endmacro %}

{% macro row(node, kind) %}
  {% set parts = node.iter() | list %}
  {% set is_bilingual = node.css_matches(".bilingual") %}
  {% if kind == "foot" %}#v(1fr) #line(length: 100%, stroke: 0.5pt + ink){% endif %}
  #block(breakable: false, width: 100%, text(size: {{ {"foot": 0.8, "notes": 0.92}.get(kind, 1) }}em, grid(
    {% if kind == "notes" or is_bilingual %}
    columns: (1fr, {{ "auto, " if is_bilingual else "" }}1fr), column-gutter: {{ between(5, 10) }}mm,
    {% else %}
    columns: {{ parts | length }}, column-gutter: 1fr,
    {% endif %}
    align: start + {{ "horizon" if kind == "masthead" else "top" }},
    {% for part in parts %}[{{ element(part) }}],
    {% endfor %}
  )))
  {% if kind == "masthead" %}#line(length: 100%, stroke: {{ pick("0.3pt + gray", "0.6pt + ink", "2.5pt + ink") }}){% endif %}
{% endmacro %}

{% macro aside(node, classes) %}
  {% set logo = node.css_first(".logo") %}
  #set par(spacing: leading)
  {% if node.attrs.get("dir") == "ltr" %}#set text(dir: ltr, lang: "en");{% endif %}
  {% if logo %}
  #grid(columns: 2, column-gutter: 3mm, {{ picture(logo) }}, [
    {% for line in node.css("p") %}{{ element(line) }}{% endfor %}
  ])
  {% elif "facts" in classes %}
  #grid(columns: 2, column-gutter: 3mm, row-gutter: leading, align: (start, {{ pick("start", "end") }}),
    {% for part in node.css("p > *") %}[{{ element(part) }}], {% endfor %}
  )
  {% else %}
  #block({{ box_style if "box" in classes else "" }})[{{ children(node) }}]
  {% endif %}
{% endmacro %}

{% macro grid_of_cells(node, kind) %}
  #table(
    columns: (
      {%- for cell in node.css_first("tr").iter() %}
        {%- set is_wide = kind == "ruled" or cell.attrs.get("class") == "wide" %}
        {{- ("1fr, " if is_wide else "auto, ") * cell.attrs.get("colspan", 1) | int }}
      {%- endfor %}),
    {% if kind == "ruled" or (kind == "items" and table_style == "grid") %}
    stroke: 0.5pt + luma(120),
    {% elif kind == "summary" %}
    fill: tint,
    {% elif table_style == "bands" %}
    fill: (_, y) => if calc.even(y) { tint },
    {% elif table_style == "rules" %}
    stroke: (y: 0.4pt + luma(190)),
    {% endif %}
    table.header({% for cell in node.css("thead th") %}{{ table_cell(cell, kind, "head") }}{% endfor %}),
    {% if kind == "items" and head_style == "rule" %}table.hline(stroke: 1.2pt + ink),{% endif %}
    {% for body in node.css("tbody") %}
    {% if not loop.first %}table.hline(stroke: 0.8pt + ink),{% endif %}
    {% for line in body.iter() %}
    {% set part = ("total" if loop.last else "sum") if body.attrs.get("class") == "totals" else "body" %}
    {%+ for cell in line.iter() %}{{ table_cell(cell, kind, part) }}{% endfor +%}
    {% endfor %}
    {% endfor %}
  )
{% endmacro %}

{% macro table_cell(node, kind, part) %}
  {%- set is_dark = kind == "items" and part == "head" and head_style == "dark" %}
  {%- set is_plain = part == "sum" or (kind == "items" and part == "head" and head_style == "rule") %}
  {%- set align = "right" if node.attrs.get("class") == "number" else "center + horizon" if kind == "ruled"
                  else "end" if part in ("sum", "total") else "start" -%}
  table.cell(colspan: {{ node.attrs.get("colspan", 1) }}, rowspan: {{ node.attrs.get("rowspan", 1) }},
    align: {{ align }}, breakable: false,
    {% if part != "body" %}fill: {{ "ink" if is_dark else "none" if is_plain else "tint" }},{% endif %}
    text({{ "fill: white, " if is_dark else "" }}weight: {{ 700 if part in ("head", "total") else 400 }})[
      {{- children(node) }}]),
{%- endmacro %}

#let (ink, tint) = (rgb("{{ ink }}"), rgb("{{ tint }}"))
#let display = ({{ fonts.display | map("typst") | join(", ") }},)
#let leading = {{ 0.5 if language in ("ar", "ja") else 0.32 }}em
#let name = text.with(font: display, size: 1.2em, weight: 700, fill: ink)
#let caption = text.with(font: display, weight: 700, fill: luma(85))
#let small = text.with(size: 0.8em, fill: luma(68))
#let due(body) = block(inset: 2.5mm, fill: tint, stroke: (bottom: 1.2pt), text(font: display, size: 1.4em, body))

#set text(
  font: ({{ fonts.body | map("typst") | join(", ") }},), fallback: false, lang: "{{ language }}",
  size: {{ between(8.6, 9.4, 0.2) + (0.4 if language in ("ar", "ja") else 0) }}pt,
  top-edge: 0.8em, bottom-edge: -0.2em,
)
#set par(leading: leading, spacing: {{ between(3.2, 4.4, 0.4) }}mm)
#set table(stroke: none, inset: (x: {{ between(1.4, 2.2, 0.2) }}mm, y: {{ between(1.2, 1.7, 0.1) }}mm))
#show heading: set text(font: display, fill: ink)
#show heading.where(level: 1): set text(size: {{ between(17, 22) }}pt)
#show heading.where(level: 2): set block(above: 4mm, below: 2mm)
#set page(
  paper: "a4", margin: (x: {{ between(13, 19) }}mm, top: 14mm, bottom: 19mm),
  footer: context text(size: 7pt, fill: luma(85), {
    {{ head.text() | typst if head else "" }}
    h(1fr)
    {% if number %}
    {{ number.text() | typst }}
      .replace("{page}", str(here().page()))
      .replace("{pages}", str(counter(page).final().first()))
    {% endif %}
  }),
)
{{ children(document) }}
