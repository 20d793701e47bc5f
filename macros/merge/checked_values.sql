{#
    The normalised emails, phones and streets of some contacts, a row each. A street's unit and ZIP
    stand apart, as one system often has them where another does not.
#}
{% macro reachable_values(emails, phones, addresses) -%}
    select contact_key, 'email' as field, email as value, cast(null as text) as unit, cast(null as text) as zip
    from {{ emails }} as emails
    union all
    select contact_key, 'phone', phone, null, null from {{ phones }} as phones
    union all
    select contact_key, 'address', concat(street_number, ' ', street_name), unit, zip
    from {{ addresses }} as addresses
    where street is not null
{%- endmacro %}


{# The fields of a person that are compared with the CRM's record. #}
{% macro checked_person_fields() %}
    {{ return(['first_name', 'last_name'] + contact_dedupe.clashing_fields() | list) }}
{% endmacro %}
