{#
    These stand in for dbt's macros of the same names, for this package's nodes only, so that the
    types of contracts and seeds are written once for every engine.
#}

{% macro get_empty_schema_sql(columns) %}
    {% set translated = {} %}
    {% for name, column in columns.items() %}
        {% do translated.update({name: dict(column, data_type=contact_dedupe.data_type(column.data_type))}) %}
    {% endfor %}
    {{ return(dbt.get_empty_schema_sql(translated)) }}
{% endmacro %}


{% macro create_csv_table(model, agate_table) %}
    {% set types = {} %}
    {% for name, type in model.config.column_types.items() %}
        {% do types.update({name: contact_dedupe.data_type(type)}) %}
    {% endfor %}
    {{ return(dbt.create_csv_table(dict(model, config=dict(model.config, column_types=types)), agate_table)) }}
{% endmacro %}


{% macro load_csv_rows(model, agate_table) %}
    {{ return(adapter.dispatch('load_seed_rows', 'contact_dedupe')(model, agate_table)) }}
{% endmacro %}

{% macro default__load_seed_rows(model, agate_table) %}
    {{ return(dbt.load_csv_rows(model, agate_table)) }}
{% endmacro %}

{# dbt-spark's session method escapes no quote, and loads a null as 'None'. #}
{% macro spark__load_seed_rows(model, agate_table) %}
    {% set sql %}
        insert into {{ this }}
        select
            {% for name in agate_table.column_names -%}
                cast(col{{ loop.index }} as {{ contact_dedupe.data_type(model.config.column_types[name]) }}){{ ', ' if not loop.last }}
            {%- endfor %}
        from values
        {% for row in agate_table.rows -%}
            ({% for value in row %}{{ contact_dedupe.spark__text_literal(value) }}{{ ', ' if not loop.last }}{% endfor %}){{ ',' if not loop.last }}
        {% endfor %}
    {% endset %}
    {% do adapter.add_query(sql, abridge_sql_log=true) %}
    {{ return(sql) }}
{% endmacro %}
