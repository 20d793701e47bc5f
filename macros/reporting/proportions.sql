{# Null where the whole is 0. #}
{% macro proportion(part, whole) -%}
    ({{ contact_dedupe.as_float(part) }} / nullif({{ contact_dedupe.as_float(whole) }}, 0))
{%- endmacro %}


{# An end of the 95% Wilson score interval: `sign` is '-' for the lower and '+' for the upper. #}
{% macro wilson_bound(successes, trials, sign) -%}
    {%- set z = 1.959964 -%}
    {%- set variance = contact_dedupe.proportion(successes ~ ' * (' ~ trials ~ ' - ' ~ successes ~ ')', trials) -%}
    {{ contact_dedupe.rounded(
        '(' ~ successes ~ ' + ' ~ z * z / 2 ~ ' ' ~ sign ~ ' ' ~ z ~ ' * sqrt(' ~ variance ~ ' + ' ~ z * z / 4 ~ '))'
        ~ ' / (' ~ trials ~ ' + ' ~ z * z ~ ')', 6
    ) }}
{%- endmacro %}
