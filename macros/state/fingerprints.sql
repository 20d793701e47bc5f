{#
    A fingerprint says what a reviewer saw, in two digests. A change in the first reopens a "same".
    After a change in the second it still stands, but overrules nothing.
#}

{# Changes when a name or birth date does, but not with its spelling. `person` is normalised. #}
{% macro identity_digest(person) -%}
    left(md5(
        {%- for field in ['first_name', 'middle_name', 'last_name', 'suffix', 'birth_date'] %}
            coalesce({{ person }}.{{ field }}, '') {{- " || '|'" if not loop.last }} ||
        {%- endfor %}
        coalesce('|' || {{ person }}.second_middle_name, '')
        || case when {{ person }}.is_joint_name then '&' else '' end
    ), 16)
{%- endmacro %}


{# Of all that a "same" can overrule, inherited values included. #}
{% macro objections_digest(contact, opt_outs) -%}
    left(md5(
        {%- for field in contact_dedupe.clashing_fields() %}
            coalesce({{ contact }}.{{ field }}, '') || '|' ||
        {%- endfor %}
        coalesce({{ opt_outs }}, '')
    ), 8)
{%- endmacro %}


{% macro identity_in(fingerprint) -%}
    left({{ fingerprint }}, 16)
{%- endmacro %}
