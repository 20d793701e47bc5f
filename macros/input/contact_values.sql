{#
    Every email, phone or address of each contact: its own at position 0, then those of the further
    relation `name`, in the order of their text.
#}
{% macro contact_values(name, contacts) -%}
    {%- set fields = contact_dedupe.input_fields(name) -%}
    {%- set field_list = fields | join(', ') -%}

    select contact_key, 0 as position, {{ field_list }}
    from {{ contacts }}
    where {{ fields | join(' is not null or ') }} is not null

    {%- if contact_dedupe.input_relation(name) is not none %}

    union all

    select
        contact_key,
        cast(row_number() over (partition by contact_key order by {{ fields | join(' nulls last, ') }} nulls last) as integer) as position,
        {{ field_list }}
    from (
        select distinct contacts.contact_key, further.{{ fields | join(', further.') }}
        from ({{ contact_dedupe.read_input(name) }}) as further
        inner join {{ contacts }} as contacts on further.contact_id = contacts.contact_id
        where further.{{ fields | join(' is not null or further.') }} is not null
    ) as further_values
    {%- endif %}
{%- endmacro %}
