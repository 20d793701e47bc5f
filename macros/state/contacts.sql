{# The fields that can veto a merge, which a survivor takes over from the records it absorbs. #}
{% macro inherited_fields() %}
    {{ return(['middle_name', 'second_middle_name', 'suffix', 'birth_date', 'gender', 'national_id']) }}
{% endmacro %}


{# Changes when a name or birth date does, but not with its spelling. `person` is normalised. #}
{% macro fingerprint(person) -%}
    left(md5(
        {%- for field in ['first_name', 'middle_name', 'last_name', 'suffix', 'birth_date'] %}
            coalesce({{ person }}.{{ field }}, '') {{- " || '|' ||" if not loop.last }}
        {%- endfor %}
    ), 16)
{%- endmacro %}


{% macro golden_fields() %}
    {{ return(contact_dedupe.input_fields('contacts') | reject('in', ['keep_priority', 'created_at', 'updated_at']) | list) }}
{% endmacro %}
