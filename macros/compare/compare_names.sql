{# Each of these gives the level at which the profiles `a` and `b` agree, or null without evidence. #}

{% macro names_are_swapped() -%}
    (
        a.first_name <> b.first_name and case
            when a.first_name = b.last_name then {{ contact_dedupe.is_within('a.last_name', 'b.first_name', 2) }}
            when a.last_name = b.first_name then {{ contact_dedupe.is_within('a.first_name', 'b.last_name', 2) }}
        end
    )
{%- endmacro %}


{% macro compare_first_names(level) %}
    case
        when a.first_name is null or b.first_name is null then null
        when {{ contact_dedupe.is_initial('a.first_name') }} or {{ contact_dedupe.is_initial('b.first_name') }}
            then case
                when left(a.first_name, 1) = left(b.first_name, 1) then {{ level.initial }}
                else {{ level.different }}
            end
        when a.first_name = b.first_name then {{ level.exact }}
        -- A form that demands two names is often given the last name twice.
        when a.last_name = b.last_name and a.last_name in (a.first_name, b.first_name) then null
        when nicknames.is_listed then {{ level.nickname }}
        when {{ contact_dedupe.names_are_swapped() }} then {{ level.swapped }}
        when {{ contact_dedupe.is_one_slip('a.first_name', 'b.first_name') }}
            then case
                -- Mark and Mary are two names, not a slip.
                when a.is_known_first_name and b.is_known_first_name then {{ level.lookalike }}
                else {{ level.typo }}
            end
        when a.first_name = b.middle_name or a.middle_name = b.first_name then {{ level.middle_name }}
        when a.first_name = b.last_name or a.last_name = b.first_name then {{ level.crossed }}
        when nicknames.name_a is not null or {{ contact_dedupe.is_similar('a.first_name', 'b.first_name') }}
            then {{ level.similar }}
        else {{ level.different }}
    end
{% endmacro %}


{% macro compare_middle_names(level) %}
    case
        when a.middle_name is null or b.middle_name is null then null
        when {{ contact_dedupe.contradict('a.middle_name', 'b.middle_name') }} then {{ level.different }}
        when length(a.middle_name) > 1 and length(b.middle_name) > 1 then {{ level.exact }}
        else {{ level.initial }}
    end
{% endmacro %}


{% macro compare_last_names(level) %}
    case
        when a.last_name is null or b.last_name is null then null
        when {{ contact_dedupe.is_initial('a.last_name') }} or {{ contact_dedupe.is_initial('b.last_name') }}
            then case
                when left(a.last_name, 1) = left(b.last_name, 1) then {{ level.initial }}
                else {{ level.different }}
            end
        when a.last_name = b.last_name then {{ level.exact }}
        when a.first_name = b.first_name and a.first_name in (a.last_name, b.last_name) then null
        -- Counted once, under the first name.
        when {{ contact_dedupe.names_are_swapped() }} then null
        when a.last_name in (b.last_name_head, b.last_name_tail)
            or b.last_name in (a.last_name_head, a.last_name_tail)
            or (a.last_name_head = b.last_name_tail and a.last_name_tail = b.last_name_head)
            then {{ level.part }}
        when {{ contact_dedupe.is_one_slip('a.last_name', 'b.last_name') }} then {{ level.typo }}
        when {{ contact_dedupe.is_similar('a.last_name', 'b.last_name') }} then {{ level.similar }}
        else {{ level.different }}
    end
{% endmacro %}


{% macro compare_suffixes(level) %}
    case
        when a.suffix = b.suffix then {{ level.exact }}
        when a.suffix <> b.suffix then {{ level.different }}
        when coalesce(a.suffix, b.suffix) is not null then {{ level.one_sided }}
    end
{% endmacro %}


{% macro compare_genders(level) %}
    case
        when a.gender <> b.gender then {{ level.different }}
        -- Namesakes share a gender anyway.
        when a.first_name = b.first_name then null
        when a.gender = b.gender then {{ level.exact }}
    end
{% endmacro %}
