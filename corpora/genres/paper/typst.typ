{## A journal's template: floats at the head or foot of a column, and footnotes. ##}
{% from "_common/typst.typ" import run with context %}
{## Noto Serif is wide, and needs a smaller size to fill the same two pages. ##}
{% set size = {"ar": pick(10.5, 11), "ja": pick(9, 9.5)}.get(language, 9 if fonts.body[0] == "Noto Serif" else 10) %}
{% set leading = {"ar": 0.55, "ja": 0.55}.get(language, pick(0.2, 0.25)) %}
{% set accent = pick("#000000", "#14466e", "#6e1f2a", "#1d5a48") %}
{% set title_side = pick("center", "start") %}
{% set heading_font = pick("body", "display") if language != "ja" else "display" %}
{## The dates stand beside the abstract, or under the first column. ##}
{% set has_wide_abstract = pick(true, false) %}
{% set float_place = pick("top", "auto") %}

{% macro inline(parent) %}
{% for node in parent.iter(include_text=true) %}
  {% if node.tag == "x-run" %}{{ run(node) -}}
  {% elif node.tag == "-text" %}{{ " " -}}
  {% elif node.tag == "span" %}{{ inline(node) }}#h(0.4em);{{ "" -}}
  {% elif "data-note" in node.attrs %}
    {% set note = document.css_first("aside[data-note='" ~ node.attrs["data-note"] ~ "'] p") %}
    {{- "#note" }}[{{ inline(node) }}][{{ inline(note) }}];{{ "" -}}
  {% else %}
    {{- {"b": "#strong", "i": "#emph", "sup": "#super", "sub": "#sub"}[node.tag] }}[{{ inline(node) }}];{{ "" -}}
  {% endif %}
{% endfor %}
{% endmacro %}

{% macro lines(parent) %}
{% for line in parent.css("p") %}
#par(justify: false, first-line-indent: 0pt, text({{ 1.25 if line.attrs.get("class") == "name" else 1 }}em)[{{ inline(line) }}])
{% endfor %}
{% endmacro %}

{% macro figure(node) %}
{% set chart = node.css_first(".chart") %}
{% set is_wide = node.attrs.class == "wide" %}
#place({{ "top, scope: \"parent\"" if is_wide else float_place }}, float: true, block(width: 100%)[
#chart({{ chart.css_first("svg").html | typst }}, {{ chart.attrs["data-width"] }}, {{ chart.attrs["data-height"] }},
{% for label in chart.css("p") %}
  ({{ label.attrs["data-x"] }}, {{ label.attrs["data-y"] }}, "{{ label.attrs.class }}", [{{ inline(label) }}]),
{% endfor %}
)
#caption[{{ inline(node.css_first("figcaption")) }}]
])
{% endmacro %}

{% macro table(node) %}
{% set heads = node.css("thead tr") %}
#place({{ float_place }}, float: true, block(width: 100%)[
#caption[{{ inline(node.css_first("caption")) }}]
#table(columns: (auto,) + (1fr,) * {{ node.css_first("tbody tr").css("td") | length - 1 }}, table.hline(stroke: 0.8pt),
{% for row in node.css("tr") %}
  {% for cell in row.css("th, td") %}
  table.cell(colspan: {{ cell.attrs.get("colspan", 1) }}, rowspan: {{ cell.attrs.get("rowspan", 1) }})[{{ inline(cell) }}],
  {% endfor %}
  {% if loop.index <= heads | length %}
  table.hline(start: {{ heads | length - loop.index }}, stroke: 0.4pt),
  {% endif %}
{% endfor %}
  table.hline(stroke: 0.8pt))
])
{% endmacro %}

{% macro blocks(parent) %}
{% for node in parent.iter() %}
{% set kind = node.attrs.get("class") %}
{% if node.tag in ("h2", "h3") %}
{## The wide figure goes on the page of the section that discusses it. ##}
{{ figure(document.css_first(".wide")) if node.text().startswith("3.2") }}
#heading(level: {{ node.tag[1] }})[{{ inline(node) }}]
{% elif node.tag == "p" %}
#{{ kind or "par" }}[{{ inline(node) }}]
{% elif node.tag == "figure" %}
{{ figure(node) }}
{% elif kind == "table" %}
{{ table(node) }}
{% endif %}
{% endfor %}
{% endmacro %}

#let body = ({{ fonts.body | map("typst") | join(", ") }},)
#let display = ({{ fonts.display | map("typst") | join(", ") }},)
#let accent = rgb("{{ accent }}")
#set page(
  paper: "{{ pick("a4", "us-letter") if language == "en" else "a4" }}", columns: 2,
  margin: (x: {{ between(16, 20) }}mm, top: {{ between(22, 26) }}mm, bottom: {{ between(18, 23) }}mm),
  header: context block(width: 100%, inset: (bottom: 4pt), stroke: (bottom: {{ pick("0.5pt + accent", "none") }}), text(8pt)[
    #{{ document.css_first("[data-optional=running-head]").text() | typst }} #h(1fr) #counter(page).display("1")
  ]),
)
#set columns(gutter: {{ between(12, 22) }}pt)
#set text(font: body, fallback: false, size: {{ size }}pt, lang: "{{ language }}", top-edge: 0.8em, bottom-edge: -0.2em)
#set par(justify: true, leading: {{ leading }}em, spacing: {{ leading }}em,
  first-line-indent: (amount: 1em, all: {{ "false" if language == "en" else "true" }}))
#set super(typographic: false, size: 0.7em)
#set sub(typographic: false, size: 0.7em)
#set place(clearance: 1.2em)
#set table(stroke: none, inset: (x: 3pt, y: {{ between(2.5, 4, 0.5) }}pt), align: (x, y) => if x == 0 { start } else { center })
#show table: set text(0.9em)
#show table: set par(justify: false)
#show strong: set text(font: {{ "display" if language == "ja" else "body" }})
#show heading: set text(font: {{ heading_font }}, fill: accent, hyphenate: false)
#show heading: set par(justify: false)
#show heading: set block(above: 1.1em, below: 0.55em)
#show heading.where(level: 1): set text({{ between(16, 20) }}pt)
#show heading.where(level: 2): set text({{ size + 2 }}pt)
#show heading.where(level: 3): set text({{ size }}pt)
#show footnote: none
#show footnote.entry: set par(leading: {{ leading }}em, first-line-indent: 0pt)
#let note(mark, content) = super(mark) + footnote(content)
#let caption(content) = block(above: 0.6em, below: 0.6em, width: 100%, align(start, text(0.9em, content)))
#let keywords(content) = block(above: 0.8em, par(first-line-indent: 0pt, content))
#let reference(content) = text(0.88em, par(first-line-indent: 0pt, hanging-indent: 1.9em, content))
#let chart(svg, width, height, ..labels) = block(width: 100%, {
  image(bytes(svg), format: "svg", width: 100%)
  for (x, y, kind, label) in labels.pos() {
    let label = if kind == "title" { text(0.9em, label) } else { text(7pt, font: display, label) }
    let frame = box(width: 120pt, height: 20pt, align(center + horizon, label))
    place(top + left, dx: x / width * 100% - 60pt, dy: y / height * 100% - 10pt,
      if kind == "turned" { rotate(-90deg, frame) } else { frame })
  }
})

{% set history %}text(0.82em)[{{ lines(document.css_first(".history")) }}]{% endset %}
#place(top, scope: "parent", float: true, block(width: 100%)[
#align({{ title_side }})[
#heading(level: 1)[{{ inline(document.css_first("h1")) }}]
#v(0.8em)
{% set groups = document.css(".band > div, .byline") %}
#grid(columns: (1fr,) * {{ groups | length }}, gutter: 8pt,
{% for group in groups %}
  text(0.92em)[{{ lines(group) }}],
{% endfor %}
)
]
#v(0.6em)
{% if has_wide_abstract %}
#block(stroke: (y: 0.5pt + accent), inset: (y: 9pt), align(start, grid(columns: ({{ between(22, 28) }}%, 1fr), gutter: 16pt,
  {{ history }},
  [{{ blocks(document.css_first(".abstract")) }}],
)))
{% endif %}
])
{% if not has_wide_abstract %}
{{ blocks(document.css_first(".abstract")) }}
#place(bottom, float: true, block(width: 100%, stroke: (top: 0.4pt), inset: (top: 4pt), align(start, {{ history }})))
{% endif %}
{{ blocks(document.css_first(".body")) }}
