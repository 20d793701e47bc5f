{#
    The name of each row of `relation`, from whichever name columns it fills. The columns listed in
    `keep` are passed through.
#}
{% macro normalize_names(relation, keep=['contact_key'], words=none) -%}
    {%- set words = words or contact_dedupe.word_lists() -%}
    {%- set particles = contact_dedupe.any_of(words, 'particle', 'romance_particle') -%}
    {#- A vowel alone is an initial. -#}
    {%- set ends = contact_dedupe.any_of(words, 'syllable_end') -%}
    {%- set syllable = '(?:(?:' ~ contact_dedupe.any_of(words, 'syllable_start') ~ ')(?:' ~ ends ~ ')|' ~ ends.split('|') | reject('in', 'aeiou' | list) | join('|') ~ ')' -%}
    {%- set comes_first = contact_dedupe.any_of(words, 'family_name_first') -%}
    {%- set patronymic = '[^ ]+(?:' ~ contact_dedupe.any_of(words, 'patronymic_ending') ~ ')' -%}
    {%- set ideograph = '[\u3005\u3041-\u30fa\u3400-\u9fff\uac00-\ud7a3]' -%}
    {%- set kept = keep | join(', ') -%}

    with name_words as (
        {{ contact_dedupe.name_words(relation, words) }}
    ),

    -- The LEFORT of "LEFORT Jean Pierre". Three capitals may be initials.
    with_capitals as (
        select
            *,
            {{ contact_dedupe.fold_text(contact_dedupe.regex_extract('typed', '^((?:[A-ZÀ-Þ-]+ )*[A-ZÀ-Þ-]{4,}) [A-ZÀ-Þ][a-zß-ÿ][^,]*$')) }} as capitals
        from name_words
        where field = 'full_name'
        {{ contact_dedupe.finish_regex_step('capitals') }}
    ),

    -- Where the family name comes first, a comma is put after it.
    full_names_marked as (
        select
            typed,
            is_joint_name,
            is_organization,
            gender,
            suffix,
            case
                when is_organization then words || ', '
                when {{ contact_dedupe.starts_with('words', "capitals || ' '") }} and {{ contact_dedupe.split_part('capitals', ' ', 1) }} not in (
                    select name from {{ contact_dedupe.lookup('common_names') }} as common_names where kind = 'first'
                ) then capitals || ',' || substr(words, length(capitals) + 1)
                when {{ contact_dedupe.is_cjk('words') }} then {{ contact_dedupe.regex_rewrite('words', [
                    ('^(' ~ ideograph ~ '+) (' ~ ideograph ~ '+)$', '\\1, \\2'),
                    ('^(' ~ ideograph ~ '{2})(' ~ ideograph ~ '{2,3})$', '\\1, \\2'),
                    ('^(' ~ ideograph ~ ')(' ~ ideograph ~ '{1,2})$', '\\1, \\2'),
                ]) }}
                when replace(words, '-', ' ') not like '% % %' then words
                when {{ contact_dedupe.regex_like('words', ' (' ~ comes_first ~ ')$| ' ~ patronymic ~ ' |^(' ~ contact_dedupe.any_of(words, 'first_name_too') ~ ') (' ~ particles ~ ') ') }} then words
                else {{ contact_dedupe.regex_rewrite('words', [
                    ('^(' ~ comes_first ~ ') (' ~ syllable ~ '([ -]' ~ syllable ~ '){1,2})$', '\\1, \\2'),
                    ('^([^ ,]+) ([^ ,]+ ' ~ patronymic ~ ')$', '\\1, \\2'),
                ]) }}
            end as words
        from with_capitals
        {{ contact_dedupe.compute_once() }}
    ),

    full_names_divided as (
        select
            *,
            case
                when words like '%,%' then {{ contact_dedupe.split_part('words', ',', 1) }}
                when words not like '% %' then words
                when words not like '% % %' then {{ contact_dedupe.split_part('words', ' ', 2) }}
                else {{ contact_dedupe.regex_extract('words', ' (((' ~ particles ~ ') )*[^ ]+)$') }}
            end as family
        from full_names_marked
        {{ contact_dedupe.compute_once() }}
    ),

    full_names_ordered as (
        select
            *,
            nullif(case
                when words like '%,%' then replace(substr(words, length(family) + 3), ',', '')
                else left(words, greatest(length(words) - length(family) - 1, 0))
            end, '') as given
        from full_names_divided
        {{ contact_dedupe.compute_once() }}
    ),

    full_names as (
        select
            typed,
            is_joint_name,
            is_organization,
            gender,
            suffix,
            case when not {{ contact_dedupe.is_filler('given', ['any', 'name', 'given_name']) }} then given end as given,
            case when not {{ contact_dedupe.is_filler('family', ['any', 'name']) }} then family end as family
        from full_names_ordered
    ),

    typed_parts as (
        select
            contacts.{{ keep | join(', contacts.') }},
            first_names.words as first_words,
            middle_names.words as middle_words,
            replace(last_names.words, '-', ' ') as last_words,
            full_names.given as full_given,
            replace(full_names.family, '-', ' ') as full_family,
            coalesce(full_names.given || ' ' || full_names.family, full_names.given, full_names.family) as full_words,
            coalesce(
                suffixes.suffix, last_names.suffix, first_names.suffix, middle_names.suffix, full_names.suffix
            ) as suffix,
            coalesce(first_names.gender, full_names.gender) as title_gender,
            coalesce(
                first_names.is_joint_name or middle_names.is_joint_name
                or last_names.is_joint_name or full_names.is_joint_name,
                false
            ) as is_joint_name,
            coalesce(first_names.is_organization or last_names.is_organization, false) as is_organization
        from {{ relation }} as contacts
        {%- for field, alias in [
            ('first_name', 'first_names'), ('middle_name', 'middle_names'), ('last_name', 'last_names'), ('suffix', 'suffixes')
        ] %}
        left join (select * from name_words where field = '{{ field }}') as {{ alias }}
            on contacts.{{ field }} = {{ alias }}.typed
        {%- endfor %}
        left join full_names on contacts.full_name = full_names.typed
        {{ contact_dedupe.compute_once() }}
    ),

    -- A known last name shows better than any rule where a full name divides.
    full_name_aligned as (
        select
            *,
            case
                when last_words is null or full_words is null then full_given
                when replace(full_words, '-', ' ') = last_words then null
                when replace(full_words, '-', ' ') like '% ' || last_words
                    then left(full_words, length(full_words) - length(last_words) - 1)
                when replace(full_words, '-', ' ') like last_words || ' %'
                    then substr(full_words, length(last_words) + 2)
                when first_words is null then full_given
            end as given_in_full_name,
            coalesce(
                last_words,
                case when full_words is distinct from first_words then full_family end
            ) as family
        from typed_parts
        {{ contact_dedupe.compute_once() }}
    ),

    -- A middle name that the first name already ends with counts once.
    given_names_joined as (
        select
            *,
            case
                when middle_words is null and given_in_full_name like first_words || ' %'
                    then {{ contact_dedupe.regex_replace('given_in_full_name', '( (' ~ particles ~ '))+$') }}
                when middle_words is null then coalesce(first_words, given_in_full_name)
                when first_words is null then coalesce({{ contact_dedupe.split_part('given_in_full_name', ' ', 1) }}, '') || ' ' || middle_words
                when first_words not like '% %' then first_words || ' ' || middle_words
                when first_words like '% ' || middle_words then first_words
                when middle_words like substr(first_words, {{ dbt.position("' '", 'first_words') }} + 1) || '%'
                    then {{ contact_dedupe.split_part('first_words', ' ', 1) }} || ' ' || middle_words
                else first_words || ' ' || middle_words
            end as given
        from full_name_aligned
        {{ contact_dedupe.compute_once() }}
    ),

    -- Words that belong to the last name go there: all of a firm's, and the "van der" of Sanne van der.
    with_moved_words as (
        select
            *,
            case
                when is_organization then given
                when given not like '% %' or family is null then null
                when {{ contact_dedupe.regex_like('family', '^(' ~ comes_first ~ ')$') }} then null
                else {{ contact_dedupe.regex_extract('given', ' (' ~ contact_dedupe.any_of(words, 'filed_particle') ~ ')$') }}
            end as moved
        from given_names_joined
        {{ contact_dedupe.compute_once() }}
    ),

    divided as (
        select
            {{ kept }},
            suffix,
            title_gender,
            is_joint_name,
            middle_words,
            case when moved is null then given else nullif({{ contact_dedupe.trim_side('rtrim', 'left(given, length(given) - length(moved))', ' ') }}, '') end as given,
            case
                when moved is null or {{ contact_dedupe.starts_with('family', "moved || ' '") }} then family
                else {{ contact_dedupe.concat_ws(' ', ["replace(moved, '-', ' ')", 'family']) }}
            end as family
        from with_moved_words
        {{ contact_dedupe.compute_once() }}
    ),

    -- "John Doe" is filler, though neither half is.
    checked as (
        select
            *,
            not coalesce({{ contact_dedupe.is_filler("given || ' ' || family", ['any', 'full_name']) }}, false) as is_real
        from divided
        {{ contact_dedupe.compute_once() }}
    ),

    -- Maria de la Luz and de la Paz differ in the last word. Wei Ling and Abdul Rahman are one name each.
    without_filler as (
        select
            {{ kept }},
            suffix,
            title_gender,
            is_joint_name,
            {{ contact_dedupe.split_part("replace(given, '-', ' ')", ' ', 1) }} as first_word,
            middle_words is null and given like '% %'
                and {{ contact_dedupe.regex_like('given', '^(' ~ contact_dedupe.any_of(words, 'name_stem') ~ ') [^ ]{2}') }} as has_stem,
            case
                when not is_real then null
                when given not like '% %' then replace(given, '-', '')
                else {{ contact_dedupe.regex_rewrite('given', [
                    (' ((' ~ contact_dedupe.any_of(words, 'romance_particle') ~ ') )+', ' '),
                    ('^(' ~ contact_dedupe.any_of(words, 'middle_marker') ~ ') (' ~ syllable ~ '(?: ' ~ syllable ~ ')?)$', '\\2, \\1'),
                    ('^(' ~ syllable ~ ') (' ~ contact_dedupe.any_of(words, 'middle_marker') ~ ')$', '\\1, \\2'),
                    ('^(' ~ contact_dedupe.any_of(words, 'name_opener') ~ ')[ -](?:([ae]l)[ -])?([^ ]{2})', '\\1\\2\\3'),
                    ('^(' ~ syllable ~ ') (' ~ syllable ~ ')(,| |$)', '\\1\\2\\3'),
                    ('[,-]', ''),
                ]) }}
            end as given,
            case when is_real then family end as family,
            case when is_real and family like '% %' then trim({{ contact_dedupe.regex_rewrite("' ' || family || ' '", [
                (' (mc|mac|o|d|fitz) ', ' \\1'), (' ((' ~ particles ~ '|y|e) )+', ' '),
            ]) }}) end as surnames
        from checked
        {{ contact_dedupe.compute_once() }}
    )

    select
        {{ kept }},
        nullif({{ contact_dedupe.split_part('given', ' ', 1) }}, '') as first_name,
        nullif({{ contact_dedupe.split_part('given', ' ', 2) }}, '') as middle_name,
        nullif({{ contact_dedupe.split_part('given', ' ', 3) }}, '') as second_middle_name,
        replace(family, ' ', '') as last_name,
        case when surnames like '% %' then {{ contact_dedupe.split_part('surnames', ' ', 1) }} end as last_name_head,
        case when surnames like '% %' then {{ contact_dedupe.split_part('surnames', ' ', -1) }} end as last_name_tail,
        {{ contact_dedupe.as_text('suffix') }} as suffix,
        is_joint_name,
        title_gender,
        coalesce(has_stem or {{ contact_dedupe.split_part('given', ' ', 1) }} like first_word || '_%', false) as has_two_part_first_name
    from without_filler
{%- endmacro %}
