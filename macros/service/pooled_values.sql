{#
    The normalised emails, phones and addresses of three relations as one list, in which the merge check
    compares the build with the CRM. A street's unit and place stand apart, as one system often has them
    where another does not.
#}
{% macro pooled_values(emails, phones, addresses) -%}
    select contact_key, 'address' as field, concat(street_number, ' ', street_name) as value, unit, zip, city
    from {{ addresses }}
    where street is not null
    {%- for field, relation in {'email': emails, 'phone': phones}.items() %}
    union all
    select contact_key, '{{ field }}' as field, {{ field }} as value, null as unit, null as zip, null as city
    from {{ relation }}
    where {{ field }} is not null
    {#- A CRM knows no extensions, so to it two of one switchboard are one phone. #}
    {{ 'group by contact_key, phone' if field == 'phone' }}
    {%- endfor %}
{%- endmacro %}
