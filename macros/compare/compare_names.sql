{# Each of these gives the level at which the profiles `a` and `b` agree, or null without evidence. #}

{% macro names_are_swapped() -%}
    (
        a.first_name <> b.first_name and case
            when a.first_name = b.last_name then {{ contact_dedupe.is_within('a.last_name', 'b.first_name', 2) }}
            when a.last_name = b.first_name then {{ contact_dedupe.is_within('a.first_name', 'b.last_name', 2) }}
            -- A Chinese, Japanese or Korean name has no space to show where it divides.
            when {{ contact_dedupe.is_cjk('a.last_name') }} then a.last_name || a.first_name = b.last_name || b.first_name
        end
    )
{%- endmacro %}


{# As Camilla and Camillo do, or Daniel and Daniela. #}
{% macro differ_in_gender_ending(a, b) -%}
    (
        {%- for one, other in [(a, b), (b, a)] %}
        {{ 'or ' if not loop.first }}(right({{ one }}, 1) = 'a' and {{ other }} in (
            left({{ one }}, length({{ one }}) - 1), left({{ one }}, length({{ one }}) - 1) || 'o'
        ))
        {%- endfor %}
    )
{%- endmacro %}


{# For a name in Latin letters and one in others. Arabic writes few vowels, so there consonants must do. #}
{% macro compare_across_scripts(field) %}
    {% set a, b = 'a.' ~ field ~ '_key', 'b.' ~ field ~ '_key' %}
    {% set unwritten = '[aeiouvh]+$|[aeiouv]' %}
    case
        when {{ a }} = {{ b }} then 'respelt'
        when ({{ contact_dedupe.code_point('a.' ~ field) }} between 1536 and 1791 or {{ contact_dedupe.code_point('b.' ~ field) }} between 1536 and 1791)
            and {{ contact_dedupe.regex_replace(a, unwritten) }} = {{ contact_dedupe.regex_replace(b, unwritten) }}
            then 'respelt'
        {% if field == 'first_name' %}
            when {{ contact_dedupe.differ_in_gender_ending(a, b) }} then 'lookalike'
        {% endif %}
        when {{ contact_dedupe.is_one_typo(a, b) }} then 'typo'
        when {{ contact_dedupe.is_similar(a, b) }} then 'similar'
        else 'different'
    end
{% endmacro %}


{% macro compare_first_names() %}
    case
        when a.first_name is null or b.first_name is null then null
        when {{ contact_dedupe.is_initial('a.first_name') }} or {{ contact_dedupe.is_initial('b.first_name') }}
            then case
                when left(a.latin_first_name, 1) = left(b.latin_first_name, 1) then 'initial'
                else 'different'
            end
        when a.first_name = b.first_name then case
            -- Ana may be short for Ana Paula, or be her sister.
            when (a.has_two_part_first_name and a.middle_name is not null and b.middle_name is null)
                or (b.has_two_part_first_name and b.middle_name is not null and a.middle_name is null)
                then 'nickname'
            else 'exact'
        end
        {% for one, other in ['ab', 'ba'] %}
            -- Wolf Rüdiger is Wolf-Rüdiger.
            when length({{ one }}.middle_name) > 1 and {{ one }}.first_name || {{ one }}.middle_name = {{ other }}.first_name
                then 'exact'
        {% endfor %}
        -- A form that demands two names is often given the last name twice.
        when a.last_name = b.last_name and a.last_name in (a.first_name, b.first_name) then null
        when nicknames.is_listed then 'nickname'
        when {{ contact_dedupe.names_are_swapped() }} then 'swapped'
        when {{ contact_dedupe.in_two_scripts('a.first_name', 'b.first_name') }}
            then {{ contact_dedupe.compare_across_scripts('first_name') }}
        -- Wei is not Wei Ling, and Wei Ming is no typo of her.
        when (a.has_two_part_first_name or b.has_two_part_first_name)
            and {{ contact_dedupe.one_begins_the_other('a.first_name', 'b.first_name') }}
            then 'different'
        when a.has_two_part_first_name and b.has_two_part_first_name and a.first_name_key <> b.first_name_key
            then 'different'
        when {{ contact_dedupe.is_one_typo('a.first_name', 'b.first_name') }}
            then case
                -- Mark and Mary are two names, not a typo.
                when a.is_known_first_name and b.is_known_first_name then 'lookalike'
                when {{ contact_dedupe.differ_in_gender_ending('a.first_name', 'b.first_name') }} then 'lookalike'
                else 'typo'
            end
        when a.first_name_key = b.first_name_key and not (a.is_known_first_name and b.is_known_first_name) then 'respelt'
        when a.first_name = b.middle_name or a.middle_name = b.first_name then 'middle_name'
        when a.first_name = b.last_name or a.last_name = b.first_name then 'crossed'
        when nicknames.name_a is not null or {{ contact_dedupe.is_similar('a.first_name', 'b.first_name') }}
            then 'similar'
        else 'different'
    end
{% endmacro %}


{# How far apart two names are that differ. Heavy typing errors leave something of a name. #}
{% macro compare_spellings(field) %}
    {% set a, b = 'a.' ~ field, 'b.' ~ field %}
    case
        when coalesce({{ a }} = {{ b }}, true) then null
        {% if field == 'first_name' %}
            -- Twins get names that look alike far more often than other housemates do.
            when a.birth_date = b.birth_date and {{ contact_dedupe.is_one_typo(a, b) }} then 'like_twins'
        {% endif %}
        when {{ contact_dedupe.is_within(a, b, '(length(' ~ a ~ ') + length(' ~ b ~ ')) / 4.0') }}
            {#- Christopher is no misspelling of Christina. #}
            {{ 'and not (a.is_known_first_name and b.is_known_first_name)' if field == 'first_name' }}
            then 'half_alike'
        when left({{ a }}, 1) = left({{ b }}, 1) then 'same_initial'
        else 'unlike'
    end
{% endmacro %}


{# J. Lee with jill.lee@ is more likely Jill than John, and Ann Ray with ann.lee@ was once Ann Lee. #}
{% macro compare_names_in_usernames() %}
    case
        {% for one, other in ['ab', 'ba'] %}
            when not coalesce(a.first_name = b.first_name, false)
                and length({{ other }}.first_name) > 2 and {{ contact_dedupe.contains(one ~ '.username', other ~ '.latin_first_name') }}
                and coalesce(
                    not {{ contact_dedupe.contains(one ~ '.username', one ~ '.latin_first_name') }}
                    or {{ contact_dedupe.starts_with(other ~ '.first_name', one ~ '.first_name') }},
                    true
                )
                then 'present'
            when a.first_name = b.first_name and length({{ other }}.last_name) > 3
                and {{ contact_dedupe.contains(one ~ '.username', other ~ '.last_name') }}
                then 'present'
        {% endfor %}
        when a.has_name_in_username or b.has_name_in_username then 'absent'
    end
{% endmacro %}


{# Whose the email is that both have: annlee71@ is Ann's own, and thelees@ or boblee@ her family's. alee@ may be either. #}
{% macro compare_mailboxes() %}
    {% set rest = contact_dedupe.regex_replace("replace(replace(a.username, a.last_name, ''), b.last_name, '')", '[0-9]+$') %}
    case when a.email = b.email and not a.is_shared_email then case
        when {{ rest }} in (a.latin_first_name, b.latin_first_name) then 'personal'
        when length({{ rest }}) <= 2 and left({{ rest }}, 1) in (left(a.latin_first_name, 1), left(b.latin_first_name, 1))
            then null
        when {{ contact_dedupe.contains('a.username', 'a.last_name') }} or {{ contact_dedupe.contains('a.username', 'b.last_name') }}
            then 'family'
    end end
{% endmacro %}


{# In a list that shows parents and children of one name, whether these two could be such a pair. Few are women. #}
{% macro compare_inherited_names() %}
    case
        when coalesce(a.may_be_inherited_name, b.may_be_inherited_name) is null then null
        when 'm' in (a.gender, b.gender) then 'plausible'
        when 'f' in (a.gender, b.gender) then 'unlikely'
        when a.may_be_inherited_name or b.may_be_inherited_name then 'plausible'
        else 'unlikely'
    end
{% endmacro %}


{% macro compare_middle_names() %}
    case
        when a.middle_name is null or b.middle_name is null then null
        when {{ contact_dedupe.in_two_scripts('a.middle_name', 'b.middle_name') }} then null
        when {{ contact_dedupe.contradict('a.middle_name', 'b.middle_name') }} then 'different'
        when length(a.middle_name) > 1 and length(b.middle_name) > 1 then 'exact'
        else 'initial'
    end
{% endmacro %}


{% macro compare_last_names() %}
    case
        when a.last_name is null or b.last_name is null then null
        when {{ contact_dedupe.is_initial('a.last_name') }} or {{ contact_dedupe.is_initial('b.last_name') }}
            then case
                when left(a.last_name, 1) = left(b.last_name, 1) then 'initial'
                else 'different'
            end
        when a.last_name = b.last_name then 'exact'
        when a.first_name = b.first_name and a.first_name in (a.last_name, b.last_name) then null
        -- Counted once, under the first name.
        when {{ contact_dedupe.names_are_swapped() }} then null
        when {{ contact_dedupe.in_two_scripts('a.last_name', 'b.last_name') }}
            then {{ contact_dedupe.compare_across_scripts('last_name') }}
        -- In a full name, the first of two last names is read as a middle name.
        {% for one, other in ['ab', 'ba'] %}
            when {{ one }}.last_name = {{ other }}.last_name_tail
                and coalesce({{ one }}.second_middle_name, {{ one }}.middle_name) = {{ other }}.last_name_head
                then 'exact'
        {% endfor %}
        when a.last_name in (b.last_name_head, b.last_name_tail, b.middle_name, b.second_middle_name)
            or b.last_name in (a.last_name_head, a.last_name_tail, a.middle_name, a.second_middle_name)
            or (a.last_name_head = b.last_name_tail and a.last_name_tail = b.last_name_head)
            then 'part'
        when {{ contact_dedupe.is_one_typo('a.last_name', 'b.last_name') }} then 'typo'
        when a.last_name_key = b.last_name_key then 'respelt'
        when {{ contact_dedupe.is_similar('a.last_name', 'b.last_name') }} then 'similar'
        else 'different'
    end
{% endmacro %}


{% macro compare_suffixes() %}
    case
        when a.suffix = b.suffix then 'exact'
        when a.suffix <> b.suffix then 'different'
        when coalesce(a.suffix, b.suffix) is not null then 'one_sided'
    end
{% endmacro %}


{% macro compare_genders() %}
    case
        when a.gender <> b.gender then 'different'
        -- Namesakes share a gender anyway.
        when a.first_name = b.first_name then null
        when a.gender = b.gender then 'exact'
    end
{% endmacro %}
