{#
    Each distinct value of `column` as `typed`, with its `country`: the ISO code and `calling_code` of
    a listed country, else the folded words.
#}
{% macro normalize_countries(relation, column='country') -%}
    with folded as (
        select typed, {{ contact_dedupe.fold_words('typed') }} as words
        from (select distinct {{ column }} as typed from {{ relation }}) as typed_countries
        {{ contact_dedupe.compute_once() }}
    )

    select folded.typed, coalesce(countries.iso_code, folded.words) as country, countries.calling_code
    from folded
    left join {{ contact_dedupe.lookup('countries') }} as countries on folded.words = countries.country
    where not {{ contact_dedupe.is_filler('folded.words', ['any', 'place']) }}
{%- endmacro %}


{# A column of the countries seed for the `default_country` setting. #}
{% macro default_country(column) -%}
    (
        select max(countries.{{ column }}) from {{ contact_dedupe.lookup('countries') }} as countries
        where countries.country = {{ contact_dedupe.text_literal(contact_dedupe.setting('default_country') | lower) }}
    )
{%- endmacro %}
