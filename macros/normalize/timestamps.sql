{# A regex for the Y-M-D dates of the years 1000 to 2999 that exist. Postgres raises on the others. #}
{% macro real_date_pattern() %}
    {% set long_month = '(0?[13578]|1[02])-(0?[1-9]|[12][0-9]|3[01])' %}
    {% set short_month = '(0?[469]|11)-(0?[1-9]|[12][0-9]|30)' %}
    {% set february = '0?2-(0?[1-9]|1[0-9]|2[0-8])' %}
    {% set leap_year = '([12][0-9](0[48]|[2468][048]|[13579][26])|(12|16|20|24|28)00)' %}
    {{ return('([12][0-9]{3}-(' ~ long_month ~ '|' ~ short_month ~ '|' ~ february ~ ')|' ~ leap_year ~ '-0?2-29)') }}
{% endmacro %}


{# Text as a timestamp in UTC, or null: ISO 8601 or m/d/yyyy, with an optional time and offset. #}
{% macro parse_timestamp(text) -%}
    {%- set real_date = contact_dedupe.real_date_pattern() -%}
    {%- set clock = '([01]?[0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9](\\.[0-9]{1,6})?)?' -%}
    {%- set offset = '[+-](0[0-9]|1[0-5])(:?[0-5][0-9])?' -%}
    {%- set year_first = contact_dedupe.regex_rewrite('lower(' ~ text ~ ')', [
        ('^([0-9]{4})[/.]([0-9]{1,2})[/.]', '\\1-\\2-'),
        ('^(1[3-9]|[23][0-9])[-/.]([0-9]{1,2})[-/.]([0-9]{4})', '\\3-\\2-\\1'),
        ('^([0-9]{1,2})[-/.](1[3-9]|[23][0-9])[-/.]([0-9]{4})', '\\3-\\1-\\2'),
        ('^([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4})', '\\3-\\2-\\1' if contact_dedupe.setting('day_first') else '\\3-\\1-\\2'),
    ]) -%}
    {%- set utc_offset = contact_dedupe.regex_rewrite(
        contact_dedupe.regex_extract(text, ':[0-9.]+ ?(' ~ offset ~ ')$'),
        [('^(...):?(..)$', '\\1:\\2'), ('^(...)$', '\\1:00'), ('^\\+', '')]
    ) -%}
    {%- set date_and_clock -%}
        {{ contact_dedupe.regex_extract(year_first, '^([0-9-]+)') }} || ' '
        || coalesce({{ contact_dedupe.regex_extract(text, '[ Tt](' ~ clock ~ ')') }}, '0:00')
    {%- endset -%}
    case
        when {{ text }} is null then null
        when {{ contact_dedupe.regex_like(text, '^' ~ real_date ~ '( ' ~ clock ~ ')?$') }}
            then {{ contact_dedupe.as_timestamp(text) }}
        when {{ contact_dedupe.regex_like(
            year_first, '^' ~ real_date ~ '([ t]' ~ clock ~ '[0-9]{0,3} ?([ap]m|z|utc|gmt|' ~ offset ~ ')?)?$'
        ) }}
            then {{ contact_dedupe.as_timestamp(date_and_clock) }}
            + case
                when {{ contact_dedupe.regex_like(text, ' 12:.*[Aa][Mm]$') }} then interval '-12 hours'
                when {{ contact_dedupe.regex_like(text, ' (0?[1-9]|1[01]):.*[Pp][Mm]$') }} then interval '12 hours'
                else interval '0 hours'
            end
            - {{ contact_dedupe.as_hours_and_minutes('coalesce(' ~ utc_offset ~ ", '0:00')") }}
    end
{%- endmacro %}
