{% set table_styles = ["grid", "grid", "bands"] if language == "ja" else ["bands", "rules", "grid"] %}
{% include "_common/business.typ" %}
