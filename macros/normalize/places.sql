{#
    The rows of `parse_address_lines`, where the `place` typed after the street fills a null city, state,
    zip or country. The default country fills what is left, and a postcode loses a prefix such as D-.
#}
{% macro parse_places(relation, words, p) -%}
    {%- set state_name = '(?:' ~ contact_dedupe.any_of(words, 'state') ~ ')' -%}
    {%- set postcode = '(?:' ~ p.postcode ~ '|' ~ p.postcode_first ~ ')' -%}
    {%- set kept = 'contact_key, position, street_number, street_words, unit_words, other_line' -%}

    with last_parts as (
        select
            *,
            -- Neither MA nor Georgia is a country here.
            case
                when place like '%,%' and not {{ contact_dedupe.regex_like('place', ', (..|' ~ state_name ~ ')$') }}
                    then {{ contact_dedupe.split_part('place', ', ', -1) }}
            end as last_part
        from {{ relation }}
        {{ contact_dedupe.compute_once() }}
    ),

    -- The letters of "1012 ab amsterdam" are the postcode's, and those of "8400 de haan" the town's.
    country_removed as (
        select
            {{ kept }},
            city,
            state,
            zip,
            coalesce(last_parts.country, countries.iso_code, {{ contact_dedupe.default_country('iso_code') }}) as country,
            {{ contact_dedupe.regex_replace(
                "case when countries.iso_code is null then place else left(place, length(place) - length(last_part) - 2) end",
                '^([0-9]{4}) ((?:st|' ~ p.street_particle ~ ') )', '\\1, \\2'
            ) }} as place
        from last_parts
        left join {{ contact_dedupe.lookup('countries') }} as countries on last_parts.last_part = countries.country
        {{ contact_dedupe.compute_once() }}
    )

    select
        {{ kept }},
        country,
        coalesce(
            city,
            {{ contact_dedupe.regex_extract('place', '(?:^|, )(' ~ p.place_prefix ~ ' [^0-9,]+)') }},
            {{ contact_dedupe.regex_extract(
                contact_dedupe.regex_rewrite('place', [
                    ('^(?:[^,]+, )*' ~ p.postcode_first ~ ',? ([^0-9,]{3}[^,]*).*$', '\\1'),
                    ('(^|,? )(' ~ p.state ~ ',? ' ~ postcode ~ '|' ~ p.state ~ '|' ~ postcode ~ ')$', ''),
                ]),
                '^([^0-9,]+)(,| [0-9]{1,2}$|$)'
            ) }}
        ) as city,
        coalesce(
            state,
            {{ contact_dedupe.regex_extract('place', '(?:^| )(' ~ p.state ~ ')(,? ' ~ p.postcode ~ '|,? [0-9]{4})?$') }},
            {{ contact_dedupe.regex_extract('place', ', (' ~ state_name ~ ')(,? ' ~ p.postcode ~ ')?$') }}
        ) as state,
        {{ contact_dedupe.regex_replace(
            'coalesce(' ~ contact_dedupe.fold_text('zip') ~ ', ' ~ contact_dedupe.regex_extract('place', '(?:^| )(' ~ postcode ~ ')(,|$)')
                ~ ', ' ~ contact_dedupe.regex_extract('place', '(?:^|, )(' ~ p.postcode_first ~ ') [^0-9]') ~ ')',
            '^' ~ p.postcode_prefix ~ '[^a-z0-9]*([0-9]{4}|[0-9]{2,3}[^a-z0-9]+[0-9]{2,3}$)', '\\1'
        ) }} as zip
    from country_removed
    {{ contact_dedupe.finish_regex_step('zip') }}
{%- endmacro %}


{# Each distinct usable `state` of `relation` as `typed`, and as its postal code or folded. #}
{% macro normalize_states(relation, words=none) -%}
    {%- set initials_joined = contact_dedupe.regex_replace('words', '^([a-z]) ([a-z])$', '\\1\\2') -%}
    select typed, {{ contact_dedupe.meaning_of('words', words or contact_dedupe.word_lists(), ['state'], initials_joined) }} as state
    from {{ contact_dedupe.distinct_words(relation, 'state', ['any', 'place']) }} as states
    {{ contact_dedupe.compute_once() }}
{%- endmacro %}


{# Each distinct usable `city` of `relation` as `typed`, and folded: "Saint-Louis" gives "st louis". #}
{% macro normalize_cities(relation, words=none) -%}
    {%- set words = words or contact_dedupe.word_lists() -%}
    {%- set prefix = contact_dedupe.any_of(words, 'place_prefix') -%}
    select
        typed,
        {{ contact_dedupe.regex_rewrite(
            'words', [('^((' ~ prefix ~ ') )+| cedex( [0-9]+)?$', '')] + contact_dedupe.rules_to_standardize(words, 'place_word', '^| ', ' ')
        ) }} as city
    from {{ contact_dedupe.distinct_words(relation, 'city', ['any', 'place']) }} as cities
    {{ contact_dedupe.compute_once() }}
{%- endmacro %}
