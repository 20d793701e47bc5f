{# The columns of a profile that hold a contact's normalised values. #}
{% macro profile_values() %}
    {{ return([
        'first_name', 'middle_name', 'second_middle_name', 'last_name', 'last_name_head', 'last_name_tail',
        'latin_first_name', 'first_name_key', 'last_name_key',
        'suffix', 'birth_date', 'gender', 'organization', 'nationality', 'national_id', 'email', 'username',
        'domain', 'phone', 'phone_extension', 'national_phone', 'invalid_phone',
        'street_number', 'street', 'street_name', 'unit', 'city', 'state', 'zip',
    ] + contact_dedupe.own_ids() | list) }}
{% endmacro %}


{# The fields whose common values weigh less than their rare ones, each with a typical value's share. #}
{% macro counted_fields() %}
    {{ return({
        'first_name': 0.004,
        'last_name': 0.001,
        'birth_date': 0.00005,
        'organization': 0.001,
        'nationality': 0.1,
        'zip': 0.001,
        'city': 0.005,
    }) }}
{% endmacro %}


{# What a profile holds for the score alone. A lookup, which applies only the rules, goes without. #}
{% macro profile_hints() %}
    {{ return(['invalid_birth_date', 'year_in_username', 'area_code', 'region']) }}
{% endmacro %}


{% macro any_birth_date(person) -%} coalesce({{ person }}.birth_date, {{ person }}.invalid_birth_date) {%- endmacro %}


{% macro phone_line(phones) -%}
    coalesce({{ phones }}.phone || 'x' || {{ phones }}.phone_extension, {{ phones }}.phone, {{ phones }}.invalid_phone)
{%- endmacro %}


{# Only in North America do mobile numbers, too, say where someone lives. #}
{% macro area_code(phone) -%} case when {{ phone }} like '+1%' then left({{ phone }}, 5) end {%- endmacro %}


{% macro dwelling(address, by_zip=true) -%}
    (
        {%- for part in ['street_number', 'street', 'unit'] %}coalesce({{ address }}.{{ part }}, '') || ' ' || {% endfor -%}
        coalesce({{ address ~ '.zip, ' if by_zip }}{{ address }}.city, '')
    )
{%- endmacro %}
