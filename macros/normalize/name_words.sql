{# For the name that follows a wife's title: Mrs John Smith is not John. #}
{% macro is_a_husbands_name(first_name) -%}
    coalesce({{ first_name }} in (
        select common_names.name from {{ contact_dedupe.lookup('common_names') }} as common_names
        where common_names.kind = 'male'
    ), false)
{%- endmacro %}


{#
    Each distinct value of the name columns of `relation`: its `field` and `typed` text, the `words`
    of the name itself, and the `suffix`, `gender`, `is_joint_name` and `is_organization` that the
    other words show.
#}
{% macro name_words(relation, words) -%}
    {%- set letters = contact_dedupe.word_characters() -%}
    {%- set titles = contact_dedupe.any_of(words, 'male_title', 'female_title', 'title') -%}
    {%- set any_title = titles ~ '|' ~ contact_dedupe.any_of(words, 'title_or_name') -%}
    {%- set suffixes, suffixes_or_names = contact_dedupe.any_of(words, 'suffix'), contact_dedupe.any_of(words, 'suffix_or_name') -%}
    {%- set suffixes_in_full = contact_dedupe.any_of(words, 'suffix_in_full') -%}
    {%- set credentials, companions = contact_dedupe.any_of(words, 'credential'), contact_dedupe.any_of(words, 'companion') -%}
    {%- set ands, ands_or_names = contact_dedupe.any_of(words, 'and'), contact_dedupe.any_of(words, 'and_or_name') -%}
    {%- set birth_name, organization = contact_dedupe.any_of(words, 'birth_name'), contact_dedupe.any_of(words, 'organization') -%}
    {%- set particles = contact_dedupe.any_of(words, 'particle', 'romance_particle') -%}
    {#- As CFRE is, and Chris, Stratos and Grzegorz are not. -#}
    {%- set unpronounceable = '[b-df-hj-np-tv-xz][bdfgj-nq-sv-x][b-dfgjkmnp-tvx][a-z]{0,3}' -%}
    {%- set special_word = [
        any_title, suffixes, suffixes_or_names, credentials, companions, ands, ands_or_names, birth_name, organization,
    ] | join('|') -%}

    with typed_names as (
        {%- for field in ['first_name', 'middle_name', 'last_name', 'full_name', 'suffix'] %}
        select distinct '{{ field }}' as field, {{ field }} as typed from {{ relation }} where {{ field }} is not null
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ),

    -- Capitals after a comma are a credential, unless they may be a given name, initials or a suffix.
    without_letters as (
        select
            field,
            typed,
            case
                when typed not like '%,%' or field = 'suffix' then typed
                when field = 'full_name' and {{ contact_dedupe.regex_like('lower(typed)', '^((' ~ particles ~ ') )*[^ ]+ *,[^,]*$') }}
                    then typed
                when {{ contact_dedupe.regex_like('typed', ', *(' ~ contact_dedupe.any_of(words, 'suffix', 'suffix_or_name', 'filed_particle', 'organization') | upper ~ ')[. ]*(,|$)') }}
                    then typed
                when lower(trim({{ contact_dedupe.split_part('typed', ',', 2) }})) in (
                    select name from {{ contact_dedupe.lookup('nicknames') }} as nicknames
                    union all
                    select name from {{ contact_dedupe.lookup('common_names') }} as common_names where kind = 'first'
                ) and typed not like '%,%,%' then typed
                -- Two syllables make a name.
                when {{ contact_dedupe.regex_like('typed', ', *([^AEIOU, ]{0,2}[AEIOU]+){2,}[A-Z]? *$') }} then typed
                else {{ contact_dedupe.regex_replace('typed', '([a-z][^ ,]*) *(, *[A-Z][a-z]?[A-Z][A-Za-z-]{1,6})+$', '\\1') }}
            end as name
        from typed_names
    ),

    folded as (
        select field, typed, {{ contact_dedupe.fold_text('name') }} as name
        from without_letters
        {{ contact_dedupe.finish_regex_step('name') }}
    ),

    -- Most names are plain words, and skip the steps below.
    sorted as (
        select
            *,
            field <> 'suffix'
            and {{ contact_dedupe.regex_like('name', '^[a-z]+([ -][a-z]+)*$') }}
            and not {{ contact_dedupe.regex_like('name', '(^|[ -])(' ~ special_word ~ ')( |$)') }} as is_plain
        from folded
    ),

    -- Keeps hyphens inside words, commas, and "&" between two people. Asides go: Robert "Bob" (donor).
    -- One that tells of a second person or a generation leaves an "&": Greg (wife).
    punctuated as (
        select
            field,
            typed,
            {{ contact_dedupe.regex_rewrite('name', [
                ('[ \t\u00a0]+', ' '),
                ('[^ ]+@[^ ]+', ''),
                ('&(#0*39|#x27|#8217|#x2019|apos|[lr]squo);', ''),
                ('&([a-z])(acute|grave|uml|circ|tilde|cedil|ring|slash|caron);', '\\1'),
                ('&nbsp;', ' '),
                ('(?:[(]|\\[) *(' ~ suffixes ~ '|' ~ suffixes_in_full ~ ')[. ]*[])]', ' \\1 '),
                ('(^| )(' ~ contact_dedupe.any_of(words, 'title_with_a_dot') ~ ')\\. ', '\\1dr '),
                ('\\( *\\+ *[0-9] *\\)| w/', ' & '),
                ('\\( *(&|and )([^)]*)\\)', ' & \\2'),
                ('^(.*[^ ]) *(?:[(]|\\[) *(?:the |[^ )]+s )?(?:' ~ contact_dedupe.any_of(words, 'companion', 'relation', 'on_behalf', 'suffix_or_name', 'suffix_in_its_column') ~ ')(?:[ .][^])]*)?[])](.*)$', '\\1 \\2 &'),
                ('([^ ]) *(\\([^)]*\\)|\\[[^]]*\\]|["“”][^"“”]+["“”])', '\\1 '),
                (" ['‘][a-z]+['’]( |$)", ' '),
                ('[' ~ contact_dedupe.apostrophes() ~ ']', ''),
                ('[' ~ contact_dedupe.dashes() ~ ']', '-'),
                ('&amp;|[&+]|([a-z]{2})\\.? */ *([a-z]{2})', '\\1 & \\2'),
                ('[^' ~ letters ~ ',&-]+', ' '),
                ('[ -]*,[ ,-]*', ', '),
                (' ?-[ -]*', '-'),
                ('^[ ,-]+|[ ,-]+$', ''),
                (' (' ~ ands ~ ') |^and | and$', ' & '),
                ('-(' ~ suffixes ~ ')(,| |$)', ' \\1\\2'),
                ('^ | $', ''),
            ]) }} as name
        from sorted
        where not is_plain
        {{ contact_dedupe.finish_regex_step('name') }}
    ),

    -- The name of a firm, a department, a family or an estate stays whole.
    with_organizations as (
        select
            *,
            field <> 'suffix'
            and {{ contact_dedupe.regex_like('name', '^([^,]* )?(' ~ organization ~ ')( |,|$)|^[^,]*, (' ~ organization ~ ')$') }} as is_organization
        from punctuated
        {{ contact_dedupe.compute_once() }}
    ),

    -- "y" also joins two surnames and is an initial, so only its place shows a couple.
    couples_marked as (
        select
            field,
            typed,
            case
                when field = 'first_name' then {{ contact_dedupe.regex_replace('name', '([^ ]{2}) (' ~ ands_or_names ~ ') ([^ ]{2})', '\\1 & \\3') }}
                when field = 'last_name' then {{ contact_dedupe.regex_rewrite('name', [
                    (',? (' ~ birth_name ~ ') .+$', ''),
                    ('^([^,]+), (' ~ contact_dedupe.any_of(words, 'filed_particle') ~ ')$', '\\2 \\1'),
                ]) }}
                when field <> 'full_name' or {{ contact_dedupe.regex_like('typed', ' [A-Z]\\.') }} then name
                when {{ contact_dedupe.regex_like('typed', '[a-z] [A-Z] ') }}
                    and coalesce({{ contact_dedupe.regex_extract('name', ' [a-z] ([^ ]+)') }}, '') not in (
                        select common.name from {{ contact_dedupe.lookup('common_names') }} as common where kind = 'first'
                    ) then name
                when {{ contact_dedupe.regex_like('name', ' (' ~ ands_or_names ~ ') (' ~ particles ~ ') ') }} then name
                else {{ contact_dedupe.regex_rewrite('name', [
                    ('( [^ ,]+),? (' ~ birth_name ~ ') [^,]+$', '\\1'),
                    ('^((?:(?:' ~ any_title ~ ') )*(?:[^ ,]{2,} )?[^ ,]{2,}) (' ~ ands_or_names ~ ') ([^ ,]{2,} [^,]+)$', '\\1 & \\3'),
                    (', ([^ ,]{2,}) (' ~ ands_or_names ~ ') ([^ ,]{2,})$', ', \\1 & \\3'),
                ]) }}
            end as name
        from with_organizations
        where not is_organization
        {{ contact_dedupe.compute_once() }}
    ),

    -- In a given name, "M D" and "JD" are initials unless a comma sets them off. A full name
    -- keeps its only other word: "Rahman, Md".
    without_credentials as (
        select
            field,
            typed,
            case
                when field in ('first_name', 'middle_name')
                    then {{ contact_dedupe.regex_replace('name', '(, (' ~ credentials ~ ')| (ph ?d|md|esq))+$') }}
                when field = 'suffix' then ' ' || {{ contact_dedupe.regex_replace('name', '^([js]) r$', '\\1r') }}
                when field = 'full_name' and {{ contact_dedupe.regex_like('name', '^[^ ]+,? [^ ]{2}$|^[^ ]+, [^ ] [^ ]$') }} then name
                else {{ contact_dedupe.regex_replace(
                    'name', '(,? (' ~ credentials ~ '))+(,? (' ~ suffixes ~ '))?$', '\\3'
                ) }}
            end as name
        from couples_marked
        {{ contact_dedupe.compute_once() }}
    ),

    without_degrees as (
        select
            field,
            typed,
            case
                when field = 'full_name' and {{ contact_dedupe.regex_like('name', ',.*, (' ~ contact_dedupe.any_of(words, 'male_title', 'title_of_a_wife') ~ ')$') }} then name
                -- Jnr cannot be pronounced either, so it loses its comma first.
                when field = 'last_name' or (field = 'full_name' and {{ contact_dedupe.regex_like('name', ' .*,') }})
                    then {{ contact_dedupe.regex_rewrite('name', [
                        (', (' ~ suffixes ~ ')((, [^ ]+)*)$', ' \\1\\2'),
                        ('(, (' ~ contact_dedupe.any_of(words, 'credential', 'credential_or_name') ~ '|' ~ unpronounceable ~ '))+$', ''),
                    ]) }}
                else name
            end as name
        from without_credentials
        {{ contact_dedupe.compute_once() }}
    ),

    without_titles as (
        select
            field,
            typed,
            (name like '%&%' and field <> 'suffix')
            or {{ contact_dedupe.regex_like('name', '(^| )(' ~ companions ~ ') of( |$)') }}
            or (field = 'first_name' and {{ contact_dedupe.regex_like('name', ' (' ~ companions ~ ')$') }})
            or {{ contact_dedupe.is_a_husbands_name(
                contact_dedupe.regex_extract('name', '(?:^|, )(?:' ~ contact_dedupe.any_of(words, 'title_of_a_wife') ~ ') (?:(?:' ~ titles ~ ') )*([^ ]+)')
            ) }} as is_joint_name,
            case
                when field not in ('first_name', 'full_name') or name like '%&%' then null
                -- Sig.ra begins as Sig does.
                when {{ contact_dedupe.regex_like('name', '(^|, )((' ~ any_title ~ ') )*(' ~ contact_dedupe.any_of(words, 'female_title') ~ ')( |$)') }} then 'f'
                when {{ contact_dedupe.regex_like('name', '(^|, )((' ~ any_title ~ ') )*(' ~ contact_dedupe.any_of(words, 'male_title') ~ ')( |$)|^(' ~ contact_dedupe.any_of(words, 'male_title_or_name') ~ ') [^ ]{2}') }} then 'm'
            end as gender,
            case
                when field in ('first_name', 'full_name')
                    then {{ contact_dedupe.regex_rewrite('name', [
                        ('(^|, )((' ~ any_title ~ '|&) )+([^ ]{2}|[^ ] [^ ]{2})', '\\1\\4'),
                        ('(^|, )((' ~ titles ~ '|&)( |$))+', '\\1'),
                    ]) }}
                when field = 'last_name'
                    then {{ contact_dedupe.regex_replace('name', '^((' ~ contact_dedupe.any_of(words, 'title_before_a_last_name') ~ '|&) )+') }}
                else name
            end as name
        from without_degrees
        {{ contact_dedupe.finish_regex_step('name') }}
    ),

    -- Junior, Senior, V and Vi are suffixes only where the name is whole without them.
    suffixes_found as (
        select
            *,
            coalesce(
                {{ contact_dedupe.regex_extract('name', ' (' ~ suffixes ~ ')(,| |$)') }},
                case field
                    when 'suffix' then {{ contact_dedupe.regex_extract(
                        'name', ' (' ~ contact_dedupe.any_of(words, 'suffix_or_name', 'suffix_in_its_column') ~ ')(,| |$)'
                    ) }}
                    when 'first_name' then {{ contact_dedupe.regex_extract('name', ' (' ~ suffixes_in_full ~ ')$') }}
                    when 'middle_name' then {{ contact_dedupe.regex_extract('name', '(?:^| )(' ~ suffixes ~ '|' ~ suffixes_in_full ~ ')$') }}
                    when 'last_name' then coalesce(
                        {{ contact_dedupe.regex_extract('name', ' (' ~ suffixes_or_names ~ ')$') }},
                        {{ contact_dedupe.regex_extract('name', '^(' ~ suffixes ~ ')(,| |$)') }}
                    )
                    else coalesce(
                        {{ contact_dedupe.regex_extract('name', '^[^ ,]+ [^,]+,? (' ~ suffixes_or_names ~ ')$') }},
                        {{ contact_dedupe.regex_extract('name', ' (' ~ suffixes_in_full ~ '), ') }},
                        {{ contact_dedupe.regex_extract('name', ', .* (' ~ suffixes_in_full ~ ')$') }}
                    )
                end
            ) as suffix
        from without_titles
        {{ contact_dedupe.compute_once() }}
    ),

    without_suffixes as (
        select
            field,
            typed,
            is_joint_name,
            gender,
            {{ contact_dedupe.meaning_of('suffix', words, ['suffix', 'suffix_or_name', 'suffix_in_its_column'], 'suffix') }} as suffix,
            {{ contact_dedupe.regex_rewrite(
                "case when suffix is null then name else replace(replace(' ' || replace(name, ',', ' ,') || ' ', ' the ' || suffix || ' ', ' '), ' ' || suffix || ' ', ' ') end",
                [(' *,[ ,]*', ', '), ('^[ ,]+|[ ,]+$', '')]
            ) }} as name
        from suffixes_found
        {{ contact_dedupe.compute_once() }}
    ),

    -- Of a couple, the first person stays: "john & mary smith" is john smith.
    cleaned as (
        select
            field,
            typed,
            is_joint_name or (field = 'first_name' and name like '%,%') as is_joint_name,
            false as is_organization,
            gender,
            suffix,
            case
                when field = 'suffix' or not {{ contact_dedupe.regex_like('name', '[^0-9 ,&-]') }} then null
                when field = 'full_name' then {{ contact_dedupe.regex_rewrite('name', [
                    ('^([^ ,]+( [^ ,])?) & [^,]* ([^ ,]+)$', '\\1 \\3'), (' ?&.*$', ''),
                ]) }}
                else {{ contact_dedupe.regex_replace('name', ' ?&.*$|,') }}
            end as words
        from without_suffixes

        union all

        select field, typed, false, false, null, null, name from sorted where is_plain

        union all

        select field, typed, true, true, null, null, {{ contact_dedupe.regex_replace('name', '[ ,&-]+', ' ') }}
        from with_organizations
        where is_organization
    )

    select
        field,
        typed,
        is_joint_name,
        is_organization,
        gender,
        suffix,
        case
            when {{ contact_dedupe.is_filler("replace(words, '-', ' ')", ['any', 'name']) }} then null
            when field <> 'last_name' and {{ contact_dedupe.is_filler(contact_dedupe.trim_side('rtrim', 'words', ' 0123456789'), ['given_name']) }} then null
            when field = 'middle_name' and {{ contact_dedupe.is_filler('words', ['middle_name']) }} then null
            when field = 'full_name' and {{ contact_dedupe.is_filler("replace(words, '-', ' ')", ['full_name']) }} then null
            else nullif(words, '')
        end as words
    from cleaned
{%- endmacro %}
