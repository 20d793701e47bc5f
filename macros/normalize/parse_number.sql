{# Text as a number, or null. True and false count as 1 and 0, so that a flag can be a priority. #}
{% macro parse_number(text) -%}
    case
        when {{ contact_dedupe.regex_like(text, '^[+-]?([0-9]{1,40}(\\.[0-9]{0,40})?|\\.[0-9]{1,40})([eE][+-]?[0-9]{1,2})?$') }}
            then {{ contact_dedupe.as_float(text) }}
        when lower({{ text }}) = 'true' then 1
        when lower({{ text }}) = 'false' then 0
    end
{%- endmacro %}
