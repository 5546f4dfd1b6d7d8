{% set table_styles = ["bands", "bands", "rules", "plain"] %}
{% include "_common/business.typ" %}
