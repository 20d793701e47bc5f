{# The words that surround a name without being part of it, as regex alternatives. #}
{% macro name_vocabulary() %}
    {% set romance_particles = 'da|das|de|del|della|di|do|dos|la|las|los' %}
    {{ return({
        'male_titles': 'mr|mister|sir|lord|herr|monsieur|senor|signor',
        'female_titles': 'mrs|ms|miss|dame|lady|madam|madame|mme|mlle|frau|senora|senorita|sra|srta|signora',
        'titles_of_wives': 'mrs|mme|frau|sra|senora',
        'other_titles': 'mx|dr|dra|doctor|prof|professor|rev|revd|reverend|hon|honorable|honourable|the|rt'
            ~ '|father|sister|brother|rabbi|capt|captain|lt|lieutenant|colonel|sgt|sergeant|senator|msgr',
        'titles_that_are_also_names': 'sr|fr|judge|justice|pastor|bishop|deacon|imam|major|maj|general|gen'
            ~ '|col|admiral|adm|cpl|cmdr|sen|rep|gov|mayor|master|atty',
        'titles_before_a_last_name': 'mr|mrs|ms|miss|dr',
        'suffixes': 'jr|jnr|sr|snr|ii|iii|iv|2nd|3rd|4th|5th',
        'suffixes_that_are_also_names': 'junior|senior|v|vi|vii|viii',
        'other_words_for_jr': 'younger|hijo|filho|fils',
        'other_words_for_sr': 'elder|padre|pere',
        'credentials': 'ph ?d|ed ?d|psy ?d|pharm ?d|m ?d|d ?d ?s|dmd|dvm|jd|esq|esquire|cpa|cfa|cfp|mba|mph|msw'
            ~ '|lcsw|msc|bsc|llm|rn|lpn|np|obe|mbe|cbe|ret|retired|deceased',
        'credentials_that_are_also_names': 'd ?o|m ?a|b ?a|m ?s|b ?s|p ?a|p ?e|o ?d|j d|r n',
        'relations': 'wife|husband|spouse|partner|guest|son|daughter|child|father|mother|dad|mom|mum|parent|mrs|for',
        'relations_outside_brackets': 'wife|husband|spouse|guest',
        'romance_particles': romance_particles,
        'particles': romance_particles ~ '|al|bin|binti|den|der|du|el|ibn|le|mac|mc|of|saint|san|st|ten|ter|van|vander|von|zu',
    }) }}
{% endmacro %}


{# For the name that follows a wife's title: Mrs John Smith is not John. #}
{% macro is_a_husbands_name(first_name) -%}
    coalesce({{ first_name }} in (
        select common_names.name from {{ contact_dedupe.lookup('common_names') }} as common_names
        where common_names.kind = 'male'
    ), false)
{%- endmacro %}


{#
    Each distinct value of the name columns of `relation`: its `field` and `typed` text, the `words`
    of the name itself, and the `suffix`, `gender` and `is_joint_name` that the other words show.
#}
{% macro name_words(relation) -%}
    {%- set words = contact_dedupe.name_vocabulary() -%}
    {%- set letters = contact_dedupe.word_characters() -%}
    {%- set titles = [words.male_titles, words.female_titles, words.other_titles] | join('|') -%}
    {%- set any_title = titles ~ '|' ~ words.titles_that_are_also_names -%}
    {%- set special_word = [
        any_title, words.suffixes, words.suffixes_that_are_also_names, words.credentials,
        words.relations_outside_brackets, 'and|und|et|or|y',
    ] | join('|') -%}

    with typed_names as (
        {%- for field in ['first_name', 'middle_name', 'last_name', 'full_name', 'suffix'] %}
        select distinct '{{ field }}' as field, {{ field }} as typed from {{ relation }} where {{ field }} is not null
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ),

    folded as (
        select field, typed, {{ contact_dedupe.fold_text('typed') }} as name
        from typed_names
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
    -- One that tells of a second person leaves an "&": Greg (wife).
    punctuated as (
        select
            field,
            typed,
            {{ contact_dedupe.regex_rewrite('name', [
                ('[^ ]+@[^ ]+', ''),
                ('[(\\[] *(' ~ words.suffixes ~ '|junior|senior)[. ]*[)\\]]', ' \\1 '),
                ('\\( *(&|and )([^)]*)\\)', ' & \\2'),
                ('^(.*[^ ]) *[(\\[] *(?:' ~ words.relations ~ ')(?:[ .][^)\\]]*)?[)\\]](.*)$', '\\1 \\2 &'),
                ('([^ ]) *(\\([^)]*\\)|\\[[^\\]]*\\]|["“”][^"“”]+["“”])', '\\1 '),
                (" ['‘][a-z]+['’]( |$)", ' '),
                ('[' ~ contact_dedupe.apostrophes() ~ ']', ''),
                ('[' ~ contact_dedupe.dashes() ~ ']', '-'),
                ('&amp;|[&+]|([a-z]{2})\\.? */ *([a-z]{2})', '\\1 & \\2'),
                ('[^' ~ letters ~ ',&-]+', ' '),
                ('[ -]*,[ ,-]*', ', '),
                (' ?-[ -]*', '-'),
                ('^[ ,-]+|[ ,-]+$', ''),
                (' (and|und|et|or) |^and | and$', ' & '),
                ('-(jr|sr|ii|iii|iv)(,| |$)', ' \\1\\2'),
                ('^ | $', ''),
            ]) }} as name
        from sorted
        where not is_plain
        {{ contact_dedupe.finish_regex_step('name') }}
    ),

    -- "y" also joins two surnames and is an initial, so only its place shows a couple.
    couples_marked as (
        select
            field,
            typed,
            case field
                when 'first_name' then {{ contact_dedupe.regex_replace('name', '^([^ ]{2,}) y ([^ ]{2})', '\\1 & \\2') }}
                when 'full_name' then {{ contact_dedupe.regex_replace('name', '^([^ ,]{2,}) y ([^ ,]{2,} [^,]+)$', '\\1 & \\2') }}
                else name
            end as name
        from punctuated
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
                    then {{ contact_dedupe.regex_replace('name', '(, (' ~ words.credentials ~ ')| (ph ?d|md|esq))+$') }}
                when field = 'suffix' then ' ' || {{ contact_dedupe.regex_replace('name', '^([js]) r$', '\\1r') }}
                when field = 'full_name' and {{ contact_dedupe.regex_like('name', '^[^ ]+,? [^ ]{2}$|^[^ ]+, [^ ] [^ ]$') }} then name
                else {{ contact_dedupe.regex_replace(
                    'name', '(,? (' ~ words.credentials ~ '))+(,? (' ~ words.suffixes ~ '))?$', '\\3'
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
                when field = 'last_name' or (field = 'full_name' and {{ contact_dedupe.regex_like('name', ' .*,') }})
                    then {{ contact_dedupe.regex_replace('name', '(, (' ~ words.credentials_that_are_also_names ~ '))+$') }}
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
            or {{ contact_dedupe.regex_like('name', '(^| )(' ~ words.relations_outside_brackets ~ ') of( |$)') }}
            or (field = 'first_name' and {{ contact_dedupe.regex_like('name', ' (' ~ words.relations_outside_brackets ~ ')$') }})
            or {{ contact_dedupe.is_a_husbands_name(
                contact_dedupe.regex_extract('name', '(?:^|, )(?:' ~ words.titles_of_wives ~ ') ([^ ]+)')
            ) }} as is_joint_name,
            case
                when field not in ('first_name', 'full_name') or name like '%&%' then null
                when {{ contact_dedupe.regex_like('name', '(^|, )((' ~ any_title ~ ') )*(' ~ words.male_titles ~ ')( |$)') }} then 'm'
                when {{ contact_dedupe.regex_like('name', '(^|, )((' ~ any_title ~ ') )*(' ~ words.female_titles ~ ')( |$)') }} then 'f'
            end as gender,
            case
                when field in ('first_name', 'full_name')
                    then {{ contact_dedupe.regex_rewrite('name', [
                        ('(^|, )((' ~ any_title ~ '|&) )+([^ ]{2}|[^ ] [^ ]{2})', '\\1\\4'),
                        ('(^|, )((' ~ titles ~ '|&)( |$))+', '\\1'),
                    ]) }}
                when field = 'last_name'
                    then {{ contact_dedupe.regex_replace('name', '^((' ~ words.titles_before_a_last_name ~ '|&) )+') }}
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
                {{ contact_dedupe.regex_extract('name', ' (' ~ words.suffixes ~ ')(,| |$)') }},
                case field
                    when 'suffix' then {{ contact_dedupe.regex_extract(
                        'name', ' (' ~ words.suffixes_that_are_also_names ~ '|i|1st|[1-5]|first|second|third|fourth'
                        ~ '|' ~ words.other_words_for_jr ~ '|' ~ words.other_words_for_sr ~ ')(,| |$)'
                    ) }}
                    when 'first_name' then {{ contact_dedupe.regex_extract('name', ' (junior|senior)$') }}
                    when 'middle_name' then {{ contact_dedupe.regex_extract('name', '(?:^| )(' ~ words.suffixes ~ '|junior|senior)$') }}
                    when 'last_name' then coalesce(
                        {{ contact_dedupe.regex_extract('name', ' (' ~ words.suffixes_that_are_also_names ~ ')$') }},
                        {{ contact_dedupe.regex_extract('name', '^(jr|sr|ii|iii|iv)(,| |$)') }}
                    )
                    else coalesce(
                        {{ contact_dedupe.regex_extract('name', '^[^ ,]+ [^,]+,? (' ~ words.suffixes_that_are_also_names ~ ')$') }},
                        {{ contact_dedupe.regex_extract('name', ' (junior|senior), ') }},
                        {{ contact_dedupe.regex_extract('name', ', .* (junior|senior)$') }}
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
            case
                when suffix in ('junior', 'jnr', '{{ words.other_words_for_jr.replace("|", "', '") }}') then 'jr'
                when suffix in ('senior', 'snr', '{{ words.other_words_for_sr.replace("|", "', '") }}') then 'sr'
                when suffix in ('1', '1st', 'first') then 'i'
                when suffix in ('2', '2nd', 'second') then 'ii'
                when suffix in ('3', '3rd', 'third') then 'iii'
                when suffix in ('4', '4th', 'fourth') then 'iv'
                when suffix in ('5', '5th') then 'v'
                else suffix
            end as suffix,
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
            is_joint_name,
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

        select field, typed, false, null, null, name from sorted where is_plain
    )

    select
        field,
        typed,
        is_joint_name,
        gender,
        suffix,
        case
            when {{ contact_dedupe.is_filler("replace(words, '-', ' ')", ['any', 'name']) }} then null
            when field <> 'last_name' and {{ contact_dedupe.is_filler('words', ['given_name']) }} then null
            when field = 'middle_name' and {{ contact_dedupe.is_filler('words', ['middle_name']) }} then null
            when field = 'full_name' and {{ contact_dedupe.is_filler("replace(words, '-', ' ')", ['full_name']) }} then null
            else nullif(words, '')
        end as words
    from cleaned
{%- endmacro %}
