{# The valid phones of `relation` (contact_key, position, phone, country) in E.164. #}
{% macro normalize_phones(relation) -%}
    {%- set drops_trunk_zero = '2[07]|3[0-46]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|212|23[34]|25[14]|35[389]|38[015]|88[06]|96[26]|97[12]' -%}

    with countries as (
        {{ contact_dedupe.normalize_countries(relation) }}
    ),

    -- The digits of the first number, after a "+" if it has one. What follows seven digits and a
    -- letter or a separator is an extension, a note or another number.
    dialled as (
        select
            phones.contact_key,
            phones.position,
            coalesce(countries.calling_code, {{ contact_dedupe.default_country('calling_code') }}) as calling_code,
            case
                when {{ contact_dedupe.regex_like('phones.phone', '^\\+?[0-9]+$') }} then phones.phone
                when {{ contact_dedupe.regex_like('phones.phone', '^\\+?[0-9 ()-]+$') }} and phones.phone not like '%(0)%'
                    then replace(replace(replace(replace(phones.phone, '-', ''), ' ', ''), '(', ''), ')', '')
                else {{ contact_dedupe.regex_rewrite(contact_dedupe.fold_text('phones.phone'), [
                    ('^[0-9.]+e\\+[0-9]+$', ''),
                    ('^([0-9]{8,})\\.0$', '\\1'),
                    ('([0-9][ .-]*)\\(0\\)', '\\1'),
                    ('^((?:[^0-9]*[0-9]){7}[^a-z#;,/|\\r\\n]*)[a-z#;,/|\\r\\n].*$', '\\1'),
                    ('^[^0-9+]*(\\+)|[^0-9]', '\\1'),
                ]) }}
            end as digits
        from {{ relation }} as phones
        left join countries on phones.country = countries.typed
        {{ contact_dedupe.compute_once() }}
    ),

    international as (
        select
            contact_key,
            position,
            case
                when digits like '+%' then digits
                when calling_code = '1' and length(digits) = 10 then '+1' || digits
                when calling_code = '61' and digits like '0011%' then '+' || substr(digits, 5)
                when digits like '00%' then '+' || substr(digits, 3)
                when calling_code = '1' and digits like '011%' then '+' || substr(digits, 4)
                when calling_code = '1' then case when digits like '1%' then '+' || digits end
                when calling_code = '7' and length(digits) = 11 and digits like '8%' then '+7' || substr(digits, 2)
                when calling_code = '36' and digits like '06%' then '+36' || substr(digits, 3)
                -- The calling code without its plus. Brazil has an area 55 with numbers of 11 digits.
                when
                    digits like calling_code || '%'
                    and length(digits) >= case when calling_code = '55' then 12 else 11 end
                    then '+' || digits
                else '+' || calling_code || digits
            end as phone
        from dialled
        {{ contact_dedupe.compute_once() }}
    ),

    without_trunk_zero as (
        select
            contact_key,
            position,
            case
                when phone like '+1%' then phone
                else {{ contact_dedupe.regex_replace('phone', '^\\+(' ~ drops_trunk_zero ~ ')0+', '+\\1') }}
            end as phone
        from international
        {{ contact_dedupe.compute_once() }}
    ),

    normalized as (
        select
            contact_key,
            position,
            {{ contact_dedupe.as_text('phone') }} as phone,
            {{ contact_dedupe.regex_like('phone', '^\\+(1[2-9][0-9]{9}|[2-9][0-9]{8,14})$') }}
            and not {{ contact_dedupe.regex_like('phone', '(0{7}|1{7}|2{7}|3{7}|4{7}|5{7}|6{7}|7{7}|8{7}|9{7})$|^\\+[2-9][0-9]{0,2}0?1234567(89?0?)?$') }}
            and not {{ contact_dedupe.is_filler('phone', ['phone']) }} as is_valid
        from without_trunk_zero
    )

    {{ contact_dedupe.number_values('normalized', ['phone'], 'is_valid') }}
{%- endmacro %}
