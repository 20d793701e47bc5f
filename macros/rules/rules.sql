{# The rules in force in any of `tiers`, by name: the defaults with the `rules` setting laid over them. #}
{% macro rules(tiers=['high', 'medium']) %}
    {% set all_rules = contact_dedupe.default_rules() %}
    {% for name, change in contact_dedupe.setting('rules').items() %}
        {% do all_rules.update({
            name: dict(all_rules.get(name, {}), **(change if change is mapping else {'tier': change}))
        }) %}
    {% endfor %}

    {% set in_force = {} %}
    {% for name, rule in all_rules.items() if rule.tier in tiers %}
        {% do in_force.update({name: rule}) %}
    {% endfor %}
    {{ return(in_force) }}
{% endmacro %}


{% macro as_list(one_or_many) %}
    {{ return(one_or_many if one_or_many is sequence and one_or_many is not string else [one_or_many]) }}
{% endmacro %}


{#
    A phone that is only `unverified` is enough `to_ask` a reviewer, and never enough to merge.
    A first of January satisfies a rule, but is not enough `to_lift_a_veto`.
#}
{% macro shares(comparison, fields, to_ask=false, to_lift_a_veto=false) -%}
    {%- set identifiers = contact_dedupe.identifiers() -%}
    ({% for field in contact_dedupe.as_list(fields) -%}
        {{ contact_dedupe.has_level(comparison, field, identifiers[field] + (['unverified'] if to_ask and field == 'phone' else [])) }}
        {{- ' and not ' ~ comparison ~ '.is_first_of_january' if to_lift_a_veto and field == 'birth_date' }}
        {{- ' or ' if not loop.last }}
    {%- endfor %})
{%- endmacro %}


{# Whether a pair has any identifier but `field` in common. Own ids count only as `own_id`, since some are no evidence for. #}
{% macro shares_more_than(comparison, field) %}
    {% set left_out = [field] + contact_dedupe.own_ids() | list %}
    {{ return(contact_dedupe.shares(comparison, contact_dedupe.identifiers() | reject('in', left_out) | list, to_lift_a_veto=true)) }}
{% endmacro %}


{# Without `scores`, a relation that has the transparent scores, this says whether the rule could fire. #}
{% macro rule_fires(rule, comparison, scores=none) -%}
    (true
    {%- for condition, value in rule.items() if condition != 'tier' and value is not none %}
        {%- if condition == 'shares' %} and {{ contact_dedupe.shares(comparison, value, to_ask=rule.tier == 'medium') }}
        {%- elif condition == 'is_bare' %} and {{ 'not ' if not value }}{{ comparison }}.is_bare
        {%- elif condition != 'flagged_by' %} and {{ contact_dedupe.has_level(comparison, condition, value) }}
        {%- elif scores %} and {{ scores }}.{{ value }} {{ '>' if value == 'weighted_score' else '>=' }} {{ contact_dedupe.setting(value ~ '_threshold') }}
        {%- endif %}
    {%- endfor %})
{%- endmacro %}


{# The names of a tier's rules that fire, separated by commas, or null. #}
{% macro fired_rules(tier, comparison, scores) -%}
    {%- set names = ['cast(null as ' ~ dbt.type_string() ~ ')'] -%}
    {%- for name, rule in contact_dedupe.rules([tier]).items() -%}
        {%- do names.append('\ncase when ' ~ contact_dedupe.rule_fires(rule, comparison, scores) ~ ' then ' ~ contact_dedupe.text_literal(name) ~ ' end') -%}
    {%- endfor -%}
    nullif({{ contact_dedupe.concat_ws(', ', names) }}, '')
{%- endmacro %}
