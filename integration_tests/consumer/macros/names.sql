{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or 'seeds' }}_{{ target.schema }}
{%- endmacro %}


{% macro generate_alias_name(custom_alias_name, node) -%}
    {{ (custom_alias_name or node.name) | replace('stg_', 'base_') }}
{%- endmacro %}


{# The package has a macro of this name too. #}
{% macro setting(name) %} {{ return('the consumer has its own') }} {% endmacro %}
