{# Folded words, with the commas, "#", and hyphens and slashes beside numbers that parsing needs. #}
{% macro clean_address_line(value) -%}
    case
        when {{ value }} is null then null
        when {{ contact_dedupe.regex_like(value, '^[A-Za-z0-9]+(\\.? #?[A-Za-z0-9]+)*\\.?$') }}
            then replace(replace(lower({{ contact_dedupe.as_text(value) }}), '.', ''), '#', '# ')
        else nullif({{ contact_dedupe.regex_rewrite(contact_dedupe.fold_text(value), [
            ('[' ~ contact_dedupe.apostrophes() ~ ']', ''),
            ('[' ~ contact_dedupe.dashes() ~ ']', '-'),
            ('[ \t\u00a0]+', ' '),
            ('[\r\n;]|([0-9][a-z]?)[^0-9a-zа-я,]* - ', '\\1,'),
            ('½|-1/2', ' 1/2'),
            ('([0-9]) ?/ ?([0-9])', '\\1/\\2'),
            ('(^|[^a-z])n\\.?[º°]', '\\1 no '),
            ('#', ' # '),
            ('[^' ~ contact_dedupe.word_characters() ~ ',#/-]+', ' '),
            ('([a-z]{2})[-/]([a-z0-9])|[-/]([a-zа-я]{3})', '\\1 \\2\\3'),
            ('([а-я])-([а-я])', '\\1\\2'),
            ('([а-я]+)([0-9])', ' \\1 \\2'),
            ('[ /-]* [ /-]*', ' '),
            ('[ /-]*,[ ,/-]*', ', '),
            ('^[ ,/-]+|[ ,#/-]+$', ''),
        ]) }}, '')
    end
{%- endmacro %}


{#
    Takes the two address lines of each row of `relation` apart: street_number, street_words, the
    `unit_words` of both lines, the `place` that follows the street, and other_line. contact_key,
    position, city, state, zip and country, an ISO code, are passed through.
#}
{% macro parse_address_lines(relation, words, p) -%}
    {%- set number = p.house_number -%}
    {%- set typed_street = '(?:' ~ p.leading_street_type ~ ' [^,]+|[^,]*(?:' ~ p.joined_street_type ~ '| ' ~ p.movable_street_type ~ '))' -%}
    {%- set run_on_place = '[a-z ]+, ' ~ p.state ~ '|[a-z ]+,? ' ~ p.state ~ ',? [0-9]{4}|([a-z ]+,? ' ~ p.state ~ ',? |' ~ p.direction ~ ' )?' ~ p.postcode -%}
    {%- set any_words = '[^0-9,]*[^0-9, ]{2}' -%}
    {%- set kept = 'contact_key, position, city, state, zip, country' -%}

    with cleaned as (
        select
            {{ kept }},
            {{ contact_dedupe.clean_address_line('address1') }} as line_1,
            {{ contact_dedupe.clean_address_line('address2') }} as line_2
        from {{ relation }}
        {{ contact_dedupe.finish_regex_step('line_1') }}
    ),

    -- The street is on line 2 where line 1 holds only a name or a unit. Its number may have a line to itself.
    lines_compared as (
        select
            *,
            case
                when line_2 is null then false
                when not {{ contact_dedupe.regex_like(
                    'line_2', '^(' ~ number ~ ',? ([^0-9]|[0-9]+[a-z]{2} )|' ~ p.box ~ '|' ~ p.mail_route ~ ' [0-9]+,? box|'
                        ~ typed_street ~ ',? (' ~ p.house_word ~ ' )?[0-9])'
                ) }} then coalesce({{ contact_dedupe.regex_like('line_1', '^' ~ p.care_of ~ ' [^0-9]*$') }}, false)
                when {{ contact_dedupe.is_only_a_unit('line_2', p) }} then false
                else line_1 is null
                    or {{ contact_dedupe.regex_like('line_1', '^([^0-9]*|(([^0-9]* )?' ~ p.unit ~ ',? ?)+( [^0-9]*)?)$') }}
                    or {{ contact_dedupe.is_only_a_unit('line_1', p) }}
            end as is_swapped,
            {{ contact_dedupe.regex_like("line_1 || '|' || line_2", '^(' ~ [
                number ~ '[|]([^0-9,]+ ' ~ p.common_street_type ~ '|' ~ p.leading_street_type ~ ' [^0-9,]+)',
                '[^0-9,]+[|](' ~ p.house_word ~ ' )?' ~ number ~ '(, .*)?',
                p.mail_route ~ '( ' ~ p.number_sign ~ ')? ?[0-9]+[|]' ~ p.box,
            ] | join('|') ~ ')$') }} as is_split
        from cleaned
        {{ contact_dedupe.compute_once() }}
    ),

    lines_ordered as (
        select
            {{ kept }},
            case when is_split then line_1 || ' ' || line_2 when is_swapped then line_2 else line_1 end as line,
            case when is_split then null when is_swapped then line_1 else line_2 end as other_line
        from lines_compared
        {{ contact_dedupe.compute_once() }}
    ),

    -- Most lines are a number and words, perhaps with a unit, and need no rewriting.
    plain_lines_found as (
        select
            *,
            line is null or (
                {{ contact_dedupe.regex_like(
                    'line', '^[0-9]+( [0-9]+(st|nd|rd|th))?( [a-z]+( [0-9]+(st|nd|rd|th))?)+( ' ~ p.unit_designator ~ ' [0-9]+[a-z]?)?$'
                ) }}
                and not {{ contact_dedupe.regex_like(
                    'line', '^[0-9]+ ([a-d]|' ~ p.number_suffix ~ ') | (' ~ p.unit_word ~ '|' ~ p.unit_name ~ ')( [^0-9]|$)'
                ) }}
            ) as is_plain,
            case
                when line not like '%-%' then line
                when {{ contact_dedupe.is_in_countries('country', words, 'dash_before_unit') }}
                    then {{ contact_dedupe.regex_replace('line', '^([^0-9]+ [0-9]{1,4}' ~ p.letter ~ '?)-([0-9])', '\\1/\\2') }}
                when {{ contact_dedupe.is_in_countries('country', words, 'dash_after_unit') }}
                    then {{ contact_dedupe.regex_replace('line', '^((?:[^ ]+ )?[0-9]+[a-z]?)-([0-9]+ [^ ,]+ )', '\\1/\\2') }}
                else line
            end as slashed_line
        from lines_ordered
        {{ contact_dedupe.compute_once() }}
    ),

    street_put_first as (
        select
            {{ kept }},
            other_line,
            is_plain,
            case when is_plain then line else {{ contact_dedupe.put_street_first('slashed_line', words, p) }} end as line
        from plain_lines_found
        {{ contact_dedupe.finish_regex_step('line') }}
    ),

    units_marked as (
        select
            {{ kept }},
            other_line,
            case
                when is_plain then {{ contact_dedupe.regex_replace('line', ' ([^ ]+ [0-9]+[a-z]?)$', '<\\1>') }}
                when {{ contact_dedupe.regex_like('line', '^' ~ number ~ ',? ') }} then {{ contact_dedupe.mark_units_after_street('line', p) }}
                else {{ contact_dedupe.mark_units_after_number('line', p) }}
            end as line,
            case
                when other_line is null then null
                when {{ contact_dedupe.is_only_a_unit('other_line', p) }} then other_line
                when {{ contact_dedupe.regex_like('other_line', '(^| )' ~ p.unit ~ '(,| |$)| ' ~ p.doubtful_unit ~ '(,|$)') }}
                    then {{ contact_dedupe.marked_units(contact_dedupe.regex_rewrite('other_line', contact_dedupe.rules_to_mark_units(p))) }}
                -- Designators are spelled in countless ways, and a unit that is missed joins two flats.
                when not {{ contact_dedupe.regex_like('other_line', '(^| )' ~ p.box ~ '|' ~ p.numbered_road) }}
                    then {{ contact_dedupe.regex_extract('other_line', '^' ~ any_words ~ ' ((?:[a-z][ -]?)?[0-9]+(?:[ -]?[a-z])?)$') }}
            end as other_unit
        from street_put_first
        {{ contact_dedupe.finish_regex_step('line') }}
    ),

    units_removed as (
        select
            {{ kept }},
            other_line,
            other_unit,
            case
                when line not like '%<%' then null
                when line like '%>' and line not like '%>%>' then replace({{ contact_dedupe.split_part('line', '<', 2) }}, '>', '')
                else {{ contact_dedupe.marked_units('line') }}
            end as line_unit,
            case
                when line not like '%<%' then line
                when line like '%>' and line not like '%>%>' and line not like '%,%' then trim({{ contact_dedupe.split_part('line', '<', 1) }})
                else {{ contact_dedupe.regex_rewrite('line', [('<[^>]*>|[<>]', ','), (' *,[ ,]*', ', '), ('^, |, $', '')]) }}
            end as line
        from units_marked
        {{ contact_dedupe.finish_regex_step('line') }}
    ),

    -- Without a comma, the street of a one-line address ends at its type: "12 elm st boston ma 02139".
    street_end_marked as (
        select
            {{ kept }},
            other_line,
            other_unit,
            line_unit,
            case
                when {{ contact_dedupe.regex_like('line', '^[^,]+ ' ~ p.common_street_type ~ ' (' ~ run_on_place ~ ')(, [a-z ]+)?$') }}
                    then {{ contact_dedupe.regex_replace(
                        'line', '( [^ ]+ ' ~ p.common_street_type ~ '( ' ~ p.direction ~ ')?) ', '\\1, ', first_only=true
                    ) }}
                else line
            end as line
        from units_removed
        {{ contact_dedupe.compute_once() }}
    ),

    -- Between commas, the street is the first part with a house number, or else the first part.
    street_found as (
        select
            *,
            case
                when line not like '%,%' then line
                when {{ contact_dedupe.regex_like('line', '^[^,]*[0-9]') }} then {{ contact_dedupe.split_part('line', ',', 1) }}
                else coalesce(
                    {{ contact_dedupe.regex_extract('line', ', (' ~ number ~ ' [^ ,]+ [^,]+|[0-9]+[a-z]? pobox|' ~ typed_street ~ ' [0-9][^,]*)(,|$)') }},
                    {{ contact_dedupe.split_part('line', ',', 1) }}
                )
            end as street_line
        from street_end_marked
        {{ contact_dedupe.compute_once() }}
    ),

    number_found as (
        select
            *,
            case when line like '%,%' then substr(line, {{ dbt.position('street_line', 'line') }} + length(street_line) + 2) end as place,
            case
                when {{ contact_dedupe.regex_like('street_line', '^' ~ number ~ ' ') }}
                    then {{ contact_dedupe.split_part('street_line', ' ', 1) }} || case when {{ contact_dedupe.split_part('street_line', ' ', 2) }} = '1/2' then ' 1/2' else '' end
            end as leading_number,
            case
                when
                    {{ contact_dedupe.regex_like('street_line', '(^| )' ~ number ~ '$') }}
                    and not {{ contact_dedupe.regex_like('street_line', p.numbered_road) }}
                    then {{ contact_dedupe.split_part('street_line', ' ', -1) }}
            end as trailing_number
        from street_found
        {{ contact_dedupe.compute_once() }}
    )

    select
        {{ kept }},
        case
            when {{ contact_dedupe.regex_like('coalesce(leading_number, trailing_number)', '^0|[-/][a-z]') }}
                then {{ contact_dedupe.regex_replace('coalesce(leading_number, trailing_number)', '^0+([0-9])|^0+$|[-/]([a-z])', '\\1\\2') }}
            else coalesce(leading_number, trailing_number)
        end as street_number,
        nullif(case
            when leading_number is not null then substr(street_line, length(leading_number) + 2)
            when trailing_number is not null
                then left(street_line, greatest(length(street_line) - length(trailing_number) - 1, 0))
            else street_line
        end, '') as street_words,
        nullif({{ contact_dedupe.concat_ws(' | ', [
            "nullif(trim(line_unit), '')",
            'other_unit',
            'case when not ' ~ contact_dedupe.regex_like('place', p.box)
            ~ ' then ' ~ contact_dedupe.regex_extract('place', '(?:^|, )' ~ any_words ~ ' ([0-9]{1,3}[a-z]?)(,|$)') ~ ' end',
        ]) }}, '') as unit_words,
        nullif(place, '') as place,
        other_line
    from number_found
    {{ contact_dedupe.finish_regex_step('street_words') }}
{%- endmacro %}


{# Drops whom a line is in care of, writes its number as one word, and moves what precedes the street to the end. #}
{% macro put_street_first(line, words, p) -%}
    {%- set route = '(' ~ contact_dedupe.any_of(words, 'mail_route') ~ ')(?: ' ~ p.number_sign ~ ')? ?0*([1-9][0-9]*)' -%}
    {%- set street_start = p.house_number ~ ',? (?:[^0-9 ]|[0-9]+[a-z]{2} )' -%}

    {#- "boston, m a 02139, usa" gives "boston, ma 02139". #}
    {%- set endings = [
        (',? (usa|u s a|united states( of america)?)$|, (us|canada|uk|united kingdom)$', ''),
        (', ([a-z]) ([a-z])(,| [0-9]{5}|$)', ', \\1\\2\\3'),
    ] -%}

    {#- A name ends at a comma, or where a street visibly starts. #}
    {%- set care_of = [
        ('^' ~ p.care_of ~ ' [^0-9,]+ (' ~ p.leading_street_type ~ ' [^0-9,]+,? [0-9]|[^ ,0-9]+' ~ p.joined_street_type ~ ' [0-9])', '\\1'),
        ('^' ~ p.care_of ~ ' [^0-9,]+, ', ''),
        ('^' ~ p.care_of ~ ' [^0-9,]+ (' ~ street_start ~ ')', '\\1'),
        ('(?:, ' ~ p.care_of ~ '| c/o) [^0-9,]+(,|$)', '\\1'),
    ] -%}

    {#- "rural route 3, box 19" gives "19 rr-3", and "postfach 10 20" gives "1020 pobox". #}
    {%- set boxes = [
        ('^' ~ p.box ~ ',? ' ~ route ~ '(,|$)', '\\2 \\3 box \\1\\4'),
        ('(^|, )' ~ route ~ ',? ' ~ p.box ~ '(,? |$)', '\\1\\4 \\2-\\3, '),
    ] + contact_dedupe.rules_to_standardize(words, 'mail_route', '[0-9][a-z]? ', '-[0-9]') + [
        ('^(' ~ p.po_box ~ ' [0-9]{1,2}) ([0-9]{2})(?: ([0-9]{2}))?(,|$)', '\\1\\2\\3\\4'),
        ('(^|, )' ~ p.box ~ '(,? |$)', '\\1\\2 pobox, '),
        (', $', ''),
    ] -%}

    {#- The number of a road joins its name, and "w231 n7415" and "12 bis" close up. #}
    {%- set numbers = [
        ('( ' ~ p.road_keeper ~ ' (?:road|rd)) ([0-9])', '\\1-\\2'),
        ('^(?:#|no) (' ~ p.house_number ~ '),? ([a-z])', '\\1 \\2'),
        ('^([nsew]) ?([0-9]{1,4})[ -]?([nsew]) ?([0-9]{1,6} )|^([nsew]) ([0-9]{3,5} [a-z]+ [a-z])', '\\1\\2\\3\\4\\5\\6'),
        ('((?:^[^0-9]*|, )[0-9]+),? (' ~ p.number_suffix ~ '(?:,| |$))', '\\1\\2'),
    ] -%}

    {#- "3/45 elm st" gives "45 elm st, <# 3>". A Russian city goes behind its street too. A bar marks where a unit ends. #}
    {%- set fronts = [
        ('(^|, )(?:' ~ p.unit_word ~ ' )?([a-z]?[0-9]+[a-z]?(?:/[0-9]+)?|[a-z])/([0-9]+[a-z]?(?:-[0-9]+)? [a-z]{2,}(?: [a-z]|$))', '\\1# \\2, \\3'),
        ('^([0-9]+/[0-9]+),? ([0-9]+[a-z]? [a-z])', '# \\1, \\2'),
        ('^((?:' ~ p.nth_floor ~ '|' ~ p.unit_name ~ ')(?: ' ~ p.unit_word ~ ')?) ', '\\1|'),
        ('[|](' ~ street_start ~ ')', ', \\1'),
        ('[|]', ' '),
        ('^(' ~ p.unit_term ~ '(?: ' ~ p.unit_token ~ '|, ' ~ p.unit_term ~ ')*, )', '\\1|'),
        ('^(.*), [|]([^0-9]*[0-9].*)$', '\\2, <\\1>'),
        ('[|]', ''),
        ('^((?:[^0-9,]+, |[0-9]{5,6},? )+)((?:[^0-9,]+ )?' ~ p.movable_street_type ~ '[ ,][^<]*)$', '\\2, \\1'),
    ] -%}

    {{ contact_dedupe.regex_rewrite(line, endings + care_of + boxes + numbers + fronts + [(', $', '')]) }}
{%- endmacro %}
