{# A relation of the objects in a JSON array. `columns` gives each one's type. #}
{% macro json_rows(json_text, columns) -%}
    {{ return(adapter.dispatch('json_rows', 'contact_dedupe')(json_text, columns)) }}
{%- endmacro %}

{% macro default__json_rows(json_text, columns) -%}
    (select unnest(from_json({{ json_text }}, '{{ tojson([columns]) }}'), recursive := true))
{%- endmacro %}

{% macro postgres__json_rows(json_text, columns) -%}
    (
        select * from json_to_recordset(cast({{ json_text }} as json)) as json_rows (
            {%- for name, type in columns.items() %}
            "{{ name }}" {{ type }}{{ ' collate "C"' if type == 'text' }}{{ ',' if not loop.last }}
            {%- endfor %}
        )
    )
{%- endmacro %}


{# The type of what hash_values gives. #}
{% macro hash_type() -%}
    {{ return(adapter.dispatch('hash_type', 'contact_dedupe')()) }}
{%- endmacro %}

{% macro default__hash_type() -%} ubigint {%- endmacro %}

{% macro postgres__hash_type() -%} bigint {%- endmacro %}


{# DuckDB scans a table about as fast as it opens the file. #}
{% macro uses_indexes() %}
    {{ return(adapter.dispatch('uses_indexes', 'contact_dedupe')()) }}
{% endmacro %}

{% macro default__uses_indexes() %} {{ return(false) }} {% endmacro %}

{% macro postgres__uses_indexes() %} {{ return(true) }} {% endmacro %}


{# For a table that is never rebuilt, on an engine that uses_indexes. #}
{% macro ensure_index(relation, column, name) -%}
    create index if not exists {{ adapter.quote(name) }} on {{ relation }} ({{ column }})
{%- endmacro %}


{# For a model's `indexes`: one on each of the columns, by which the review page reads a few rows. #}
{% macro indexes_on(columns) %}
    {% set indexes = [] %}
    {% for column in columns if contact_dedupe.uses_indexes() %}
        {% do indexes.append({'columns': [column]}) %}
    {% endfor %}
    {{ return(indexes) }}
{% endmacro %}


{# Undoes in_byte_order, as an index of stored state serves only the database's own collation. #}
{% macro in_default_order(text) %}
    {{- return(adapter.dispatch('in_default_order', 'contact_dedupe')(text)) -}}
{% endmacro %}

{% macro default__in_default_order(text) -%} {{ text }} {%- endmacro %}

{% macro postgres__in_default_order(text) -%} ({{ text }} collate "default") {%- endmacro %}
