{#
    The fields in which two records of one person should not differ, and how much of a value will
    do: the whole, some parts (of a date), or its initial (Ji Ho is not Ji Hoon).
#}
{% macro clashing_fields() %}
    {{ return({
        'suffix': 'whole',
        'birth_date': 'parts',
        'national_id': 'whole',
        'middle_name': 'initial',
        'second_middle_name': 'initial',
        'gender': 'whole',
    }) }}
{% endmacro %}


{# Those, and the user's own identifiers that count against. A survivor inherits only the former. #}
{% macro vetoing_fields() %}
    {% set fields = contact_dedupe.clashing_fields() | list %}
    {% for column, own_id in contact_dedupe.own_ids().items() if own_id.against %} {% do fields.append(column) %} {% endfor %}
    {{ return(fields) }}
{% endmacro %}


{% macro clash(field, value_a, value_b) -%}
    {%- set enough = contact_dedupe.clashing_fields().get(field) -%}
    {%- if enough == 'initial' -%}
        coalesce({{ value_a }} <> {{ value_b }} and {{ value_a }} <> left({{ value_b }}, 1) and {{ value_b }} <> left({{ value_a }}, 1)
            and not {{ contact_dedupe.in_two_scripts(value_a, value_b) }}, false)
    {%- elif enough == 'parts' -%}
        {{ contact_dedupe.dates_contradict(value_a, value_b) }}
    {%- else -%}
        {{ value_a }} <> {{ value_b }}
    {%- endif -%}
{%- endmacro %}


{# The `field` of the record `own`, or that of `other` where it fills a gap or completes an initial or a date. #}
{% macro fuller_value(field, own, other) -%}
    case
        when {{ own }}.{{ field }} is null then {{ other }}.{{ field }}
        {%- if contact_dedupe.clashing_fields().get(field, 'whole') != 'whole' %}
        when {{ contact_dedupe.starts_with(other ~ '.' ~ field, own ~ '.' ~ field) }} then {{ other }}.{{ field }}
        {%- endif %}
        {%- if field == 'birth_date' %}
        when {{ own }}.birth_date = '-' || substr({{ other }}.birth_date, 5) then {{ other }}.birth_date
        {%- endif %}
        else {{ own }}.{{ field }}
    end
{%- endmacro %}


{# Evidence that a parent and child of one name seldom share. An own id may be a family's. #}
{% macro has_personal_evidence(comparison) -%}
    {{ contact_dedupe.shares(comparison, ['email', 'birth_date', 'national_id'], to_lift_a_veto=true) }}
{%- endmacro %}


{# Evidence that they never share, as is needed once a suffix shows that there are two of them. #}
{% macro tells_generations_apart(comparison) -%}
    {{ contact_dedupe.shares(comparison, ['birth_date', 'national_id'], to_lift_a_veto=true) }}
{%- endmacro %}


{# Neighbours, as far as the pair shows. This keeps them apart through third records too, whatever their veto. #}
{% macro in_two_units(comparison) -%}
    ({{ contact_dedupe.has_level(comparison, 'address', 'different_unit') }} and not {{ contact_dedupe.shares_more_than(comparison, 'address') }})
{%- endmacro %}


{# Why the contacts `a` and `b` may not be merged without review, or null. #}
{% macro veto(comparison, a, b) -%}
    case
        {%- for field in contact_dedupe.vetoing_fields() %}
        when {{ contact_dedupe.clash(field, a ~ '.' ~ field, b ~ '.' ~ field) }} then 'different_{{ field }}'
        {%- endfor %}
        when {{ a }}.is_joint_name or {{ b }}.is_joint_name then 'joint_name'
        when {{ contact_dedupe.has_level(comparison, 'suffix', 'one_sided') }}
            and not {{ contact_dedupe.tells_generations_apart(comparison) }}
            then 'one_sided_suffix'
        {#- A lone I or V is read as an initial, but beside a II it may be a suffix. #}
        when {{ contact_dedupe.has_level(comparison, 'suffix', 'one_sided') }}
            and {{ contact_dedupe.concat_ws('', [a ~ '.middle_name', b ~ '.middle_name']) }} in ('i', 'v')
            then 'one_sided_suffix'
        {#- Namesakes give each other's address by mistake, when it is only their name. #}
        when {{ contact_dedupe.has_level(comparison, 'email', 'alias_from_name') }}
            and not {{ contact_dedupe.shares_more_than(comparison, 'email') }}
            and {{ contact_dedupe.has_level(comparison, 'address', ['missing', 'different']) }}
            and {{ contact_dedupe.has_level(comparison, 'area', ['missing', 'different']) }}
            then 'namesake_email'
        {#- The one without a unit may live in any flat of the building. #}
        when {{ contact_dedupe.has_level(comparison, 'address', 'unit_missing') }}
            and not {{ contact_dedupe.shares_more_than(comparison, 'address') }}
            then 'one_sided_unit'
        when {{ contact_dedupe.in_two_units(comparison) }} then 'different_unit'
        {#- One of these in common is enough. The vetoes below are for a birth date alone. #}
        when {{ contact_dedupe.shares_more_than(comparison, 'birth_date') }} then null
        when {{ contact_dedupe.shares(comparison, 'birth_date') }}
            then case
                when {{ comparison }}.is_common_name then 'common_name'
                when {{ comparison }}.is_first_of_january then 'first_of_january'
            end
    end
{%- endmacro %}


{# Why the user's lists, or a remark such as "(deceased)", keep the contacts `a` and `b` from a merge, or null. #}
{% macro flag_hold(a, b, is_overruled='false') -%}
    case
        when {{ a }}.is_never_merged or {{ b }}.is_never_merged then 'never_merge'
        when {{ is_overruled }} then null
        when ({{ a }}.opt_outs is distinct from {{ b }}.opt_outs) then 'different_opt_outs'
        when coalesce({{ a }}.has_remark, false) <> coalesce({{ b }}.has_remark, false) then 'different_opt_outs'
    end
{%- endmacro %}


{# Whether any of the columns that start with `a` clashes with its fellow that starts with `b`. #}
{% macro any_clash(a, b) -%}
    coalesce(
        {%- for field in contact_dedupe.vetoing_fields() -%}
        {{ contact_dedupe.clash(field, a ~ field, b ~ field) }}{{ ' or ' if not loop.last }}
        {%- endfor %}, false)
{%- endmacro %}


{#
    Why a match that no veto holds is held for what surrounds it, or null. The build and `find` each
    work out these conditions from the records that they see.
#}
{% macro group_hold(fits_two_people, clashes_with_group, has_suffix, suffix_is_near, tells_generations_apart) -%}
    case
        when {{ fits_two_people }} then 'fits_two_people'
        when {{ clashes_with_group }} then 'clash_in_group'
        {#- Where a Jr is known, two records without a suffix may be father and son. #}
        when ({{ suffix_is_near }}) and not ({{ has_suffix }}) and not ({{ tells_generations_apart }}) then 'namesake_with_suffix'
    end
{%- endmacro %}
