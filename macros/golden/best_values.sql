{# How each field's best value is chosen, unless the setting `best_values` says otherwise. #}
{% macro default_best_values() %}
    {{ return({
        'name': 'fullest', 'birth_date': 'fullest', 'address': 'newest', 'email': 'survivor', 'phone': 'survivor',
        'gender': 'survivor', 'organization': 'survivor', 'nationality': 'survivor', 'national_id': 'survivor',
    }) }}
{% endmacro %}


{# Sort keys that put the best of a field's `offers` first. Among trusted sources' equals, the default decides. #}
{% macro best_value_order(offers) -%}
    {%- set given = contact_dedupe.setting('best_values') -%}
    {%- set trusted, fullest, newest = {}, [''], [''] -%}
    {%- for field, default in contact_dedupe.default_best_values().items() -%}
        {%- set rule = given.get(field, given.get('*', default)) -%}
        {%- do trusted.update({field: rule}) if rule is not string -%}
        {%- do {'fullest': fullest, 'newest': newest, 'survivor': []}[rule if rule is string else default].append(field) -%}
    {%- endfor -%}
    {%- if trusted %}
    case
        {%- for field, sources in trusted.items() %}{% for source in sources %}
        when {{ offers }}.field = '{{ field }}' and {{ offers }}.source = {{ contact_dedupe.text_literal(source) }} then {{ loop.index }}
        {%- endfor %}{% endfor %}
    end asc nulls last,
    {%- endif %}
    case when {{ offers }}.field in ('{{ fullest | join("', '") }}') then {{ offers }}.fullness end desc nulls last,
    {%- set is_newest = offers ~ ".field in ('" ~ newest | join("', '") ~ "')" %}
    case when {{ is_newest }} then {{ offers }}.value_seen_at end desc nulls last,
    {%- for key in ['is_main_street', 'fullness'] %}
    case when {{ is_newest }} and {{ offers }}.field = 'address' then {{ offers }}.{{ key }} end desc nulls last,
    {%- endfor %}
    case when {{ is_newest }} then {{ offers }}.changed_at end desc nulls last
{%- endmacro %}


{% macro best_values_problems(name, rules) %}
    {% if rules is not mapping %} {{ return([contact_dedupe.must_be(name, 'a dict such as {email: newest}', rules)]) }} {% endif %}
    {% set problems = contact_dedupe.unknown_names(rules, contact_dedupe.default_best_values() | list + ['*'], 'a field of `' ~ name ~ '`') %}
    {% for field, rule in rules.items()
        if rule not in ['fullest', 'newest', 'survivor']
        and not (contact_dedupe.is_list(rule) and rule and rule | select('string') | list == rule) %}
        {% do problems.append(contact_dedupe.must_be(name ~ '.' ~ field, 'fullest, newest, survivor or a list of sources', rule)) %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}


{# What "newest" means, for a survivor as for a value. #}
{% macro changed_at(contact) %} {{ return(contact_dedupe.greatest_known(contact ~ '.updated_at', contact ~ '.created_at')) }} {% endmacro %}
