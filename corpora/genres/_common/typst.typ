{## Macros for the designs in Typst. ##}

{## A piece of the document's text, in markup mode. ##}
{% macro run(node) %}#text({% if mark(node) %}fill: rgb("#{{ mark(node) }}"), {% endif %}{{ node.text() | typst }});{% endmacro %}
