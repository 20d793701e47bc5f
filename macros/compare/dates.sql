{# A normalised birth date is 1971-03-24, 1971-03, 1971, or without its year --03-24. #}

{% macro is_yearless(date) -%} ({{ date }} like '-%') {%- endmacro %}


{% macro unless_yearless(date) -%} case when not {{ contact_dedupe.is_yearless(date) }} then {{ date }} end {%- endmacro %}


{# -03-24, or as much of it as is known. #}
{% macro month_and_day(date) -%}
    substr({{ date }}, case when {{ contact_dedupe.is_yearless(date) }} then 2 else 5 end)
{%- endmacro %}


{# They differ in a part that both have. #}
{% macro dates_contradict(a, b) -%}
    case
        when {{ contact_dedupe.is_yearless(a) }} or {{ contact_dedupe.is_yearless(b) }}
            then {{ contact_dedupe.contradict(contact_dedupe.month_and_day(a), contact_dedupe.month_and_day(b)) }}
        else {{ contact_dedupe.contradict(a, b) }}
    end
{%- endmacro %}


{# Any two years are a digit or two apart, so only whole dates can show a typo. #}
{% macro are_whole_dates(a, b) -%}
    least(length({{ a }}), length({{ b }})) = 10
{%- endmacro %}


{# Null where a year is not known. #}
{% macro years_apart(a, b) -%}
    abs(
        cast(left({{ contact_dedupe.unless_yearless(a) }}, 4) as integer)
        - cast(left({{ contact_dedupe.unless_yearless(b) }}, 4) as integer)
    )
{%- endmacro %}


{# It often stands for an unknown birthday, or an unknown date. #}
{% macro is_first_of_january(date) -%} {{ date }} like '%-01-01' {%- endmacro %}
