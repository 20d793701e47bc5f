{#
    Each distinct usable value of `relation`'s column `typed`, a cleaned address line: its words
    `abbreviated`, and as a `street_name` without the street type.
#}
{% macro abbreviate_streets(relation) -%}
    with spaced as (
        select
            typed,
            case
                when {{ contact_dedupe.regex_like('typed', '[,#/-]|str(asse)?( |$)') }}
                    then trim({{ contact_dedupe.regex_rewrite('typed', [('[ ,#/-]+', ' '), ('([a-z]{3})str(asse)?( |$)', '\\1 street\\3')]) }})
                else typed
            end as words
        from {{ relation }}
        {{ contact_dedupe.compute_once() }}
    ),

    single_words as (
        select typed, {{ contact_dedupe.unnest_words('words') }}
        from spaced
        where not {{ contact_dedupe.is_filler('words', ['any', 'address']) }}
    ),

    abbreviated_words as (
        select
            single_words.typed,
            single_words.word_number,
            coalesce(abbreviations.abbreviation, single_words.word) as word,
            coalesce(abbreviations.kind, 'other') as kind
        from single_words
        left join {{ contact_dedupe.lookup('address_abbreviations') }} as abbreviations
            on single_words.word = abbreviations.word
    ),

    -- The type is the last word but for directions, and never the whole name: "w park" keeps its park.
    bounded as (
        select
            *,
            min(case when kind <> 'direction' then word_number end) over (partition by typed) as name_start,
            max(case when kind <> 'direction' then word_number end) over (partition by typed) as name_end
        from abbreviated_words
    )

    select
        typed,
        {{ contact_dedupe.join_in_order('word', ' ', 'word_number') }} as abbreviated,
        {{ contact_dedupe.join_in_order(
            "case when kind = 'street_type' and word_number = name_end and name_end > name_start then '' else word end",
            '', 'word_number'
        ) }} as street_name
    from bounded
    group by typed
{%- endmacro %}
