{# Types are written as DuckDB and Postgres spell them, in SQL and YAML alike. This is the engine's own name. #}
{% macro data_type(name) %}
    {{- return(adapter.dispatch('data_type', 'contact_dedupe')(name)) -}}
{% endmacro %}

{% macro default__data_type(name) %} {{ return(name) }} {% endmacro %}

{# Spark's own timestamp shifts with the session's time zone. #}
{% macro spark__data_type(name) %}
    {{ return({'text': 'string', 'double precision': 'double', 'timestamp': 'timestamp_ntz'}.get(name, name)) }}
{% endmacro %}


{% macro as_float(number) -%}
    cast({{ number }} as {{ contact_dedupe.data_type('double precision') }})
{%- endmacro %}


{% macro as_timestamp(value) -%}
    cast({{ value }} as {{ contact_dedupe.data_type('timestamp') }})
{%- endmacro %}


{# From text such as '-5:30'. #}
{% macro as_hours_and_minutes(text) %}
    {{- return(adapter.dispatch('as_hours_and_minutes', 'contact_dedupe')(text)) -}}
{% endmacro %}

{% macro default__as_hours_and_minutes(text) -%} cast({{ text }} as interval) {%- endmacro %}

{% macro spark__as_hours_and_minutes(text) -%} cast({{ text }} as interval hour to minute) {%- endmacro %}


{% macro in_seconds(interval) %}
    {{- return(adapter.dispatch('in_seconds', 'contact_dedupe')(interval)) -}}
{% endmacro %}

{% macro default__in_seconds(interval) -%} extract(epoch from {{ interval }}) {%- endmacro %}

{% macro spark__in_seconds(interval) -%} cast({{ interval }} as decimal(20, 6)) {%- endmacro %}
