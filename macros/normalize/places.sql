{# The postal code and name of each US state and territory and each Canadian province. #}
{% macro state_names() %}
    {{ return({
        'al': 'alabama', 'ak': 'alaska', 'az': 'arizona', 'ar': 'arkansas', 'ca': 'california',
        'co': 'colorado', 'ct': 'connecticut', 'de': 'delaware', 'dc': 'district of columbia',
        'fl': 'florida', 'ga': 'georgia', 'gu': 'guam', 'hi': 'hawaii', 'id': 'idaho', 'il': 'illinois',
        'in': 'indiana', 'ia': 'iowa', 'ks': 'kansas', 'ky': 'kentucky', 'la': 'louisiana', 'me': 'maine',
        'md': 'maryland', 'ma': 'massachusetts', 'mi': 'michigan', 'mn': 'minnesota', 'ms': 'mississippi',
        'mo': 'missouri', 'mt': 'montana', 'ne': 'nebraska', 'nv': 'nevada', 'nh': 'new hampshire',
        'nj': 'new jersey', 'nm': 'new mexico', 'ny': 'new york', 'nc': 'north carolina',
        'nd': 'north dakota', 'oh': 'ohio', 'ok': 'oklahoma', 'or': 'oregon', 'pa': 'pennsylvania',
        'pr': 'puerto rico', 'ri': 'rhode island', 'sc': 'south carolina', 'sd': 'south dakota',
        'tn': 'tennessee', 'tx': 'texas', 'ut': 'utah', 'vt': 'vermont', 'vi': 'virgin islands',
        'va': 'virginia', 'wa': 'washington', 'wv': 'west virginia', 'wi': 'wisconsin', 'wy': 'wyoming',
        'ab': 'alberta', 'bc': 'british columbia', 'mb': 'manitoba', 'nb': 'new brunswick',
        'nl': 'newfoundland and labrador', 'ns': 'nova scotia', 'nt': 'northwest territories',
        'nu': 'nunavut', 'on': 'ontario', 'pe': 'prince edward island', 'qc': 'quebec',
        'sk': 'saskatchewan', 'yt': 'yukon',
    }) }}
{% endmacro %}


{# Each distinct usable `state` of `relation` as `typed`, and as its postal code or folded. #}
{% macro normalize_states(relation) -%}
    with folded as (
        select typed, {{ contact_dedupe.fold_words('typed') }} as words
        from (select distinct state as typed from {{ relation }}) as typed_states
        {{ contact_dedupe.compute_once() }}
    )

    select
        typed,
        case words
            {% for code, name in contact_dedupe.state_names().items() %}when '{{ name }}' then '{{ code }}' {% endfor %}
            else {{ contact_dedupe.regex_replace('words', '^([a-z]) ([a-z])$', '\\1\\2') }}
        end as state
    from folded
    where not {{ contact_dedupe.is_filler('words', ['any', 'place']) }}
    {{ contact_dedupe.compute_once() }}
{%- endmacro %}


{# Each distinct usable `city` of `relation` as `typed`, and folded: "Saint-Louis" gives "st louis". #}
{% macro normalize_cities(relation) -%}
    with folded as (
        select typed, {{ contact_dedupe.fold_words('typed') }} as words
        from (select distinct city as typed from {{ relation }}) as typed_cities
        {{ contact_dedupe.compute_once() }}
    )

    select
        typed,
        {{ contact_dedupe.regex_rewrite('words', [('(^| )(sainte?|ste) ', '\\1st '), ('^fort ', 'ft '), ('^mount ', 'mt ')]) }} as city
    from folded
    where not {{ contact_dedupe.is_filler('words', ['any', 'place']) }}
    {{ contact_dedupe.compute_once() }}
{%- endmacro %}


{#
    A postcode as its letters and digits, or null. Where the SQL condition `is_us` holds, a ZIP or
    ZIP+4 gives five digits, with the leading zeros that a spreadsheet drops.
#}
{% macro normalize_zip(value, is_us='true') -%}
    {%- set compact = contact_dedupe.fold_compact(contact_dedupe.regex_replace(value, '\\.0$')) -%}
    case
        when {{ contact_dedupe.regex_like(value, '^[0-9]{5}$') }} then {{ value }}
        when not {{ contact_dedupe.regex_like(compact, '[1-9]') }} then null
        when not ({{ is_us }}) then {{ compact }}
        when {{ contact_dedupe.regex_like(value, '^ *([0-9]{3,5}(\\.0|-)?|[0-9]{4,5} *[ -] *[0-9]{4}|[0-9]{5}-[0-9]{1,2}) *$') }}
            then lpad({{ contact_dedupe.regex_extract(value, '([0-9]+)') }}, 5, '0')
        when {{ contact_dedupe.regex_like(value, '^ *[0-9]{7,9}(\\.0)? *$') }} then left(lpad({{ compact }}, 9, '0'), 5)
        when length({{ compact }}) > 2 then {{ compact }}
    end
{%- endmacro %}
