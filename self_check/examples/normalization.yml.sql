# {% macro normalization_examples() %}
# What is typed, and what normalisation must make of it. This is YAML. It stands in a macro, as dbt
# reads no other file that way. The self-check and the test suite both read it.
#
# Each of `typed` is a contact, whose row in that table `gives` those values. Other columns go
# unchecked, and `gives: null` means that it has no row.

people:
  # Names. The first has nothing in it, and the others say how they differ from that.
  - typed: [{first_name: undefined, last_name: undefined}]
    gives: &name {first_name: null, middle_name: null, second_middle_name: null, last_name: null, suffix: null, is_joint_name: false}
  - typed: [{first_name: " Renée ", last_name: "O’Brien"}, {first_name: "Rene\u0301e", last_name: "O` Brien"}]
    gives: {<<: *name, first_name: renee, last_name: obrien, last_name_head: null}
  - typed: [{first_name: ŁUKASZ, last_name: Sørensen}]
    gives: {<<: *name, first_name: lukasz, last_name: sorensen}
  - typed: [{first_name: Đức, last_name: Nguyễn}]
    gives: {<<: *name, first_name: duc, last_name: nguyen}
  - typed: [{first_name: Æsa, last_name: Weiß}]
    gives: {<<: *name, first_name: aesa, last_name: weiss}
  - typed: [{first_name: İpek, last_name: Yılmaz}]
    gives: {<<: *name, first_name: ipek, last_name: yilmaz}
  - typed: [{first_name: Ｊｏ, last_name: "Sm\u200bith"}]
    gives: {<<: *name, first_name: jo, last_name: smith}
  - typed: [{first_name: ИВАН, last_name: Зайцев}]
    gives: {<<: *name, first_name: иван, last_name: зайцев}
  - typed: [{first_name: Νίκος, last_name: ΠΑΠΑΣ}]
    gives: {<<: *name, first_name: νικοσ, last_name: παπασ}
  - typed: [{first_name: "रीना", last_name: "शर्मा"}]
    gives: {<<: *name, first_name: "रीना", last_name: "शर्मा"}
  - typed: [{first_name: ゴロー, last_name: すずき}]
    gives: {<<: *name, first_name: ゴロー, last_name: すずき}
  - typed: [{first_name: Barbara E., last_name: Walters}]
    gives: {<<: *name, first_name: barbara, middle_name: e, last_name: walters}
  - typed: [{first_name: Mary Ann, last_name: Lee, middle_name: Jo}]
    gives: {<<: *name, first_name: mary, middle_name: ann, second_middle_name: jo, last_name: lee}
  - typed: [
      {first_name: Mary Ann, last_name: Lee, middle_name: Ann},
      {first_name: Mary A, last_name: Lee, middle_name: Ann},
    ]
    gives: {<<: *name, first_name: mary, middle_name: ann, last_name: lee}
  - typed: [{first_name: Jean - Luc, last_name: Roy}]
    gives: {<<: *name, first_name: jeanluc, last_name: roy}
  - typed: [{first_name: J.R., last_name: Ewing}]
    gives: {<<: *name, first_name: j, middle_name: r, last_name: ewing}
  - typed: [{first_name: JR, last_name: Ewing}]
    gives: {<<: *name, first_name: jr, last_name: ewing}
  - typed: [{first_name: null, last_name: Lee, middle_name: Ann}]
    gives: {<<: *name, middle_name: ann, last_name: lee}
  - typed: [{first_name: "Robert \"Bob\"", last_name: "Lee (donor)"}]
    gives: {<<: *name, first_name: robert, last_name: lee}
  - typed: [{first_name: Rev. Dr. Martin, last_name: King}]
    gives: {<<: *name, first_name: martin, last_name: king, gender: null}
  - typed: [{first_name: Mrs Ann, last_name: Lord}]
    gives: {<<: *name, first_name: ann, last_name: lord, gender: f}
  - typed: [{first_name: Mr. J, last_name: Lee, gender: Female}]
    gives: {<<: *name, first_name: j, last_name: lee, gender: f}
  - typed: [{first_name: Major, last_name: Lee}]
    gives: {<<: *name, first_name: major, last_name: lee}
  - typed: [{first_name: Major T, last_name: Lee}]
    gives: {<<: *name, first_name: major, middle_name: t, last_name: lee}
  - typed: [{first_name: Major Tom, last_name: Lee}]
    gives: {<<: *name, first_name: tom, last_name: lee}
  - typed: [{first_name: Dr., last_name: Lee}]
    gives: {<<: *name, last_name: lee}
  - typed: [{first_name: Sir, last_name: Scott, full_name: Sir Walter Scott}]
    gives: {<<: *name, first_name: walter, last_name: scott, gender: m}
  - typed: [
      {first_name: Ray, last_name: "Colby, Jr."}, {first_name: Ray, last_name: "Colby,Jr"},
      {first_name: Ray, last_name: Colby-Jr},
    ]
    gives: {<<: *name, first_name: ray, last_name: colby, suffix: jr}
  - typed: [{first_name: Ray, last_name: "Colby (Sr.)"}]
    gives: {<<: *name, first_name: ray, last_name: colby, suffix: sr}
  - typed: [{first_name: Ray, last_name: Colby the 3rd}]
    gives: {<<: *name, first_name: ray, last_name: colby, suffix: iii}
  - typed: [{first_name: Ray II, last_name: Colby}]
    gives: {<<: *name, first_name: ray, last_name: colby, suffix: ii}
  - typed: [{first_name: Ray, last_name: Colby Senior}]
    gives: {<<: *name, first_name: ray, last_name: colby, suffix: sr}
  - typed: [{first_name: Ray, last_name: Colby, middle_name: Jr}]
    gives: {<<: *name, first_name: ray, last_name: colby, suffix: jr}
  - typed: [{first_name: Ray, last_name: Colby, middle_name: V}]
    gives: {<<: *name, first_name: ray, middle_name: v, last_name: colby}
  - typed: [
      {first_name: Ray, last_name: Colby, suffix: Junior}, {first_name: Ray, last_name: Colby, suffix: J.R.},
    ]
    gives: {<<: *name, first_name: ray, last_name: colby, suffix: jr}
  - typed: [{first_name: Ray, last_name: Colby, suffix: V}]
    gives: {<<: *name, first_name: ray, last_name: colby, suffix: v}
  - typed: [{first_name: Ray, last_name: Colby, suffix: "M.D., III"}]
    gives: {<<: *name, first_name: ray, last_name: colby, suffix: iii}
  - typed: [{first_name: Ray, last_name: Colby, suffix: PhD}]
    gives: {<<: *name, first_name: ray, last_name: colby}
  - typed: [{first_name: Ray, last_name: "Colby Jr., Ph.D."}]
    gives: {<<: *name, first_name: ray, last_name: colby, suffix: jr}
  - typed: [{first_name: Ray, last_name: "Colby, D.O."}]
    gives: {<<: *name, first_name: ray, last_name: colby}
  - typed: [{first_name: Ray, last_name: II, full_name: Ray Colby II}]
    gives: {<<: *name, first_name: ray, last_name: colby, suffix: ii}
  - typed: [{first_name: Junior, last_name: Senior}]
    gives: {<<: *name, first_name: junior, last_name: senior}
  - typed: [{first_name: Md, last_name: Do}]
    gives: {<<: *name, first_name: md, last_name: do}
  - typed: [{first_name: Na, last_name: "Null"}]
    gives: {<<: *name, first_name: na, last_name: "null"}
  - typed: [{first_name: Ana, last_name: García-López}]
    gives: {last_name_head: garcia, last_name_tail: lopez}
  - typed: [{first_name: Ana, last_name: de la Cruz y Mora}]
    gives: {last_name_head: cruz, last_name_tail: mora}
  - typed: [{first_name: Ana, last_name: Mc Coy Hall}]
    gives: {last_name_head: mccoy, last_name_tail: hall}
  - typed: [{first_name: Ana, last_name: van der Berg}]
    gives: {<<: *name, first_name: ana, last_name: vanderberg, last_name_tail: null}
  - typed: [{first_name: José, last_name: Ortega y Gasset}]
    gives: {<<: *name, first_name: jose, last_name: ortegaygasset}
  - typed: [
      {first_name: "John & Mary", last_name: Lee}, {first_name: John+Mary, last_name: Lee},
      {first_name: John/Mary, last_name: Lee}, {first_name: John and, last_name: Lee},
    ]
    gives: {<<: *name, first_name: john, last_name: lee, is_joint_name: true}
  - typed: [{first_name: Juan y María, last_name: Paz}]
    gives: {<<: *name, first_name: juan, last_name: paz, is_joint_name: true}
  - typed: [{first_name: Mr. and Mrs., last_name: Lee}]
    gives: {<<: *name, last_name: lee, is_joint_name: true, gender: null}
  - typed: [{first_name: Mrs. John, last_name: Lee}]
    gives: {<<: *name, first_name: john, last_name: lee, is_joint_name: true}
  - typed: [
      {full_name: "Tom Hale, Jnr"}, {full_name: "Hale, Tom, Jnr, Cfrm"}, {first_name: Tom, last_name: "Hale, Jnr."},
    ]
    gives: {<<: *name, first_name: tom, last_name: hale, suffix: jr}
  - typed: [{full_name: "Hale, Sam, Mrs"}, {full_name: Sig.ra Sam Hale}, {full_name: Dra. Sam Hale}]
    gives: {<<: *name, first_name: sam, last_name: hale, gender: f}
  - typed: [{full_name: "Sam Hale, PhD, MS"}]
    gives: {<<: *name, first_name: sam, last_name: hale, gender: null}
  - typed: [{full_name: Sr. Guadalupe Orozco}, {gender: Sr.}, {gender: De heer}, {gender: H}, {gender: Maschio}]
    gives: {gender: m}
  - typed: [{gender: w}, {gender: Vrouw}, {gender: Féminin}, {gender: Donna}]
    gives: {gender: f}
  - typed: [
      {full_name: "Tom Hale, LLC"}, {full_name: "Tom Hale (Mary's son)"}, {full_name: Uwe Brandt (Enkel)},
      {full_name: Mrs Graham Hale}, {full_name: Contas a Pagar},
      {gender: M. et Mme}, {gender: Dhr. en mevr.}, {gender: Sig. e Sig.ra},
    ]
    gives: {is_joint_name: true}
  - typed: [{full_name: JOHN Paul Smith}, {full_name: PROF John Paul Smith}]
    gives: {<<: *name, first_name: john, middle_name: paul, last_name: smith}
  - typed: [{first_name: "Greg (wife)", last_name: Lee}]
    gives: {<<: *name, first_name: greg, last_name: lee, is_joint_name: true}
  - typed: [{first_name: Guest of Greg, last_name: Lee}]
    gives: {is_joint_name: true}
  - typed: [{first_name: Ann, last_name: Guest}]
    gives: {first_name: ann, is_joint_name: false}
  - typed: [{first_name: María de la Luz, last_name: Paz}]
    gives: {<<: *name, first_name: maria, middle_name: luz, last_name: paz}
  - typed: [{first_name: Juan, last_name: Paz, suffix: hijo}]
    gives: {<<: *name, first_name: juan, last_name: paz, suffix: jr}
  - typed: [{first_name: Juan Y, last_name: Paz}]
    gives: {<<: *name, first_name: juan, middle_name: y, last_name: paz}
  - typed: [{first_name: "null", last_name: Lee, middle_name: N/A}]
    gives: {<<: *name, last_name: lee}
  - typed: [{first_name: John, last_name: Doe}]
    gives: {<<: *name}
  - typed: [{first_name: John, last_name: Doe, middle_name: Q}]
    gives: {<<: *name, first_name: john, middle_name: q, last_name: doe}
  - typed: [{first_name: jo@corvane.com, last_name: "12345"}]
    gives: {<<: *name}
  - typed: [{first_name: "???", last_name: Lee}]
    gives: {<<: *name, last_name: lee}
  - typed: [{full_name: Ann Lee}]
    gives: {<<: *name, first_name: ann, last_name: lee}
  - typed: [{full_name: "Dr. Ann B. C. Lee, MD"}]
    gives: {<<: *name, first_name: ann, middle_name: b, second_middle_name: c, last_name: lee}
  - typed: [{full_name: "Lee, Ann B"}]
    gives: {<<: *name, first_name: ann, middle_name: b, last_name: lee}
  - typed: [{full_name: "Lee, Mrs. Ann"}]
    gives: {<<: *name, first_name: ann, last_name: lee, gender: f}
  - typed: [{full_name: "Lord, Ann"}]
    gives: {<<: *name, first_name: ann, last_name: lord, gender: null}
  - typed: [{full_name: "Nguyen, Do"}]
    gives: {<<: *name, first_name: do, last_name: nguyen}
  - typed: [{full_name: "Rahman, Md"}]
    gives: {<<: *name, first_name: md, last_name: rahman}
  - typed: [{full_name: "Colby Jr., Ray"}]
    gives: {<<: *name, first_name: ray, last_name: colby, suffix: jr}
  - typed: [{full_name: "Colby, Ray, III"}]
    gives: {<<: *name, first_name: ray, last_name: colby, suffix: iii}
  - typed: [{full_name: "Colby, Ray V"}]
    gives: {<<: *name, first_name: ray, middle_name: v, last_name: colby}
  - typed: [{full_name: "Ray Colby, Sr."}]
    gives: {<<: *name, first_name: ray, last_name: colby, suffix: sr}
  - typed: [{full_name: Ray Senior}]
    gives: {<<: *name, first_name: ray, last_name: senior}
  - typed: [{full_name: Ray V Colby}]
    gives: {<<: *name, first_name: ray, middle_name: v, last_name: colby}
  - typed: [{full_name: Ludwig van der Berg}]
    gives: {<<: *name, first_name: ludwig, last_name: vanderberg}
  - typed: [{full_name: Van Morrison}]
    gives: {<<: *name, first_name: van, last_name: morrison}
  - typed: [{full_name: Ann Lee-Hall}]
    gives: {<<: *name, first_name: ann, last_name: leehall, last_name_head: lee}
  - typed: [{full_name: Mr Lee}]
    gives: {<<: *name, last_name: lee, gender: m}
  - typed: [{full_name: 王伟}]
    gives: {<<: *name, first_name: 伟, last_name: 王}
  - typed: [{full_name: 山田太郎}]
    gives: {<<: *name, first_name: 太郎, last_name: 山田}
  - typed: [{full_name: 佐々木 花}]
    gives: {<<: *name, first_name: 花, last_name: 佐々木}
  - typed: [{full_name: 김민준}]
    gives: {<<: *name, first_name: 민준, last_name: 김}
  - typed: [{full_name: Kim Min-jun}]
    gives: {<<: *name, first_name: minjun, last_name: kim}
  - typed: [{full_name: Kim Lee Johnson}]
    gives: {<<: *name, first_name: kim, middle_name: lee, last_name: johnson}
  - typed: [{full_name: Wei Ling Chen}]
    gives: {<<: *name, first_name: weiling, last_name: chen}
  - typed: [{full_name: Phạm Thị Diệp}]
    gives: {<<: *name, first_name: diep, middle_name: thi, last_name: pham}
  - typed: [{first_name: An Van, last_name: Nguyen}]
    gives: {<<: *name, first_name: an, middle_name: van, last_name: nguyen}
  - typed: [{first_name: Dan, last_name: Ray, middle_name: A}]
    gives: {<<: *name, first_name: dan, middle_name: a, last_name: ray}
  - typed: [{first_name: Abd al-Rahman, last_name: Saleh}]
    gives: {<<: *name, first_name: abdalrahman, last_name: saleh}
  - typed: [{full_name: Иванов Иван Сергеевич}]
    gives: {<<: *name, first_name: иван, middle_name: сергеевич, last_name: иванов}
  - typed: [{full_name: Иван Сергеевич Бабич}]
    gives: {<<: *name, first_name: иван, middle_name: сергеевич, last_name: бабич}
  - typed: [{full_name: Prof. Dr.-Ing. Klaus Vogt}]
    gives: {<<: *name, first_name: klaus, last_name: vogt}
  - typed: [{full_name: Dhr. drs. Pieter Bakker}]
    gives: {<<: *name, first_name: pieter, last_name: bakker, gender: m}
  - typed: [{full_name: Dott.ssa Giulia Bianchi}]
    gives: {<<: *name, first_name: giulia, last_name: bianchi, gender: f}
  - typed: [{full_name: Carlos Silva Neto}]
    gives: {<<: *name, first_name: carlos, last_name: silva, suffix: iii}
  - typed: [{full_name: Carlos Neto}]
    gives: {<<: *name, first_name: carlos, last_name: neto}
  - typed: [{first_name: Maarten, last_name: "Waas, van"}]
    gives: {<<: *name, first_name: maarten, last_name: vanwaas}
  - typed: [
      {first_name: Sanne, last_name: Kolk, middle_name: van der},
      {first_name: Sanne van der, last_name: van der Kolk},
    ]
    gives: {<<: *name, first_name: sanne, last_name: vanderkolk}
  - typed: [{first_name: Hilda, last_name: Wernecke geb. Sattler}]
    gives: {<<: *name, first_name: hilda, last_name: wernecke}
  - typed: [{full_name: Thomas Nee}]
    gives: {<<: *name, first_name: thomas, last_name: nee}
  - typed: [{first_name: "Ren&eacute;e", last_name: "D&#39;Arc"}]
    gives: {<<: *name, first_name: renee, last_name: darc}
  - typed: [{full_name: João e Maria Silva}]
    gives: {<<: *name, first_name: joao, last_name: silva, is_joint_name: true}
  - typed: [{full_name: João Costa e Silva}]
    gives: {is_joint_name: false}
  - typed: [{full_name: "Visser, Jan en Els"}]
    gives: {<<: *name, first_name: jan, last_name: visser, is_joint_name: true}
  - typed: [{first_name: Иван и Мария, last_name: Петровы}]
    gives: {<<: *name, first_name: иван, last_name: петровы, is_joint_name: true}
  - typed: [{full_name: The Hartley Family}]
    gives: {<<: *name, last_name: thehartleyfamily, is_joint_name: true}
  - typed: [{first_name: Human, last_name: Resources}]
    gives: {<<: *name, last_name: humanresources, is_joint_name: true}
  - typed: [{full_name: "Marlowe Dental, Inc."}]
    gives: {<<: *name, last_name: marlowedentalinc, is_joint_name: true}
  - typed: [{full_name: "John Smith (Acme Inc)"}]
    gives: {<<: *name, first_name: john, last_name: smith}
  - typed: [{full_name: Charlotte Church}]
    gives: {<<: *name, first_name: charlotte, last_name: church}
  - typed: [{full_name: "Hans Meier (jun.)"}, {first_name: Hans, last_name: "Meier (the elder)"}]
    gives: {<<: *name, first_name: hans, last_name: meier, is_joint_name: true}
  - typed: [{first_name: "Tom (+1)", last_name: Hale}]
    gives: {<<: *name, first_name: tom, last_name: hale, is_joint_name: true}
  - typed: [
      {full_name: Mrs. Dr. John Haskel}, {full_name: Ana Maria y Luis Cortes},
      {first_name: Jan Willem en Els, last_name: Visser},
    ]
    gives: {is_joint_name: true}
  - typed: [{first_name: John w/ Mary, last_name: Lee}]
    gives: {<<: *name, first_name: john, last_name: lee, is_joint_name: true}
  - typed: [{first_name: "John, Mary", last_name: Lee}, {first_name: Carl, last_name: Vance, gender: Estate of}]
    gives: {is_joint_name: true}
  - typed: [{full_name: Maj Britt Lindberg}]
    gives: {<<: *name, first_name: maj, middle_name: britt, last_name: lindberg}
  - typed: [{full_name: Ing. Marie Nordahl}]
    gives: {<<: *name, first_name: marie, last_name: nordahl}
  - typed: [{full_name: Kim de Jong}]
    gives: {<<: *name, first_name: kim, last_name: dejong}
  - typed: [{full_name: Charity Council}]
    gives: {<<: *name, first_name: charity, last_name: council}
  - typed: [{full_name: "Nowak Lis, Grzegorz"}]
    gives: {<<: *name, first_name: grzegorz, last_name: nowaklis}
  - typed: [{first_name: Child 2, last_name: Lee}]
    gives: {<<: *name, last_name: lee}
  - typed: [{full_name: "ВАСИЛЬЕВ, Олег Павлович"}]
    gives: {<<: *name, first_name: олег, middle_name: павлович, last_name: васильев}
  - typed: [{full_name: "Mr & Mrs John Lee"}]
    gives: {<<: *name, first_name: john, last_name: lee, is_joint_name: true, gender: null}
  - typed: [{full_name: John and Mary Lee}, {full_name: "John Lee & Mary Hall"}, {full_name: "Lee, Mrs. John"}]
    gives: {<<: *name, first_name: john, last_name: lee, is_joint_name: true}
  - typed: [{full_name: John Y Lee}]
    gives: {<<: *name, first_name: john, middle_name: y, last_name: lee}
  - typed: [{full_name: Current Resident}]
    gives: {<<: *name}
  - typed: [{full_name: Unknown Lee}]
    gives: {<<: *name, last_name: lee}
  - typed: [
      {full_name: Ann Marie Lee, first_name: Ann, last_name: Lee},
      {full_name: Ann Marie Lee, first_name: Ann, last_name: null},
    ]
    gives: {<<: *name, first_name: ann, middle_name: marie, last_name: lee}
  - typed: [{full_name: Ana García López, last_name: García-López}]
    gives: {<<: *name, first_name: ana, last_name: garcialopez}
  - typed: [{full_name: Wang Wei, last_name: Wang}]
    gives: {<<: *name, first_name: wei, last_name: wang}
  - typed: [{full_name: Ann, first_name: Ann}]
    gives: {<<: *name, first_name: ann}
  - typed: [{full_name: Lee, last_name: Lee}]
    gives: {<<: *name, last_name: lee}
  - typed: [
      {first_name: Hans, last_name: "Meier (the  elder)"}, {first_name: "John\u00a0w/ Mary", last_name: Lee},
      {first_name: Carl, last_name: Vance, gender: "Estate\u00a0of"},
    ]
    gives: {is_joint_name: true}

  # Birth dates.
  - typed: [{birth_date: "1971-03-24"}, {birth_date: "1971-03-24T23:30:00-08:00"}]
    gives: {birth_date: "1971-03-24"}
  - typed: [{birth_date: "1971/3/4"}]
    gives: {birth_date: "1971-03-04"}
  - typed: [{birth_date: "19710324"}, {birth_date: "19710324.0"}, {birth_date: "03241971"}]
    gives: {birth_date: "1971-03-24"}
  - typed: [{birth_date: "03/04/1971"}, {birth_date: "3/4/1971 12:00:00 AM"}]
    gives: {birth_date: "1971-03-04"}
  - typed: [{birth_date: "24.03.1971"}, {birth_date: "3/24/71"}]
    gives: {birth_date: "1971-03-24"}
  - typed: [{birth_date: "3/24/05"}]
    gives: {birth_date: "2005-03-24"}
  - typed: [{birth_date: "15-Mar-92"}, {birth_date: "15MAR1992"}]
    gives: {birth_date: "1992-03-15"}
  - typed: [{birth_date: Mar 1 1970}]
    gives: {birth_date: "1970-03-01"}
  - typed: [{birth_date: "Sunday, August 2nd, 1970"}]
    gives: {birth_date: "1970-08-02"}
  - typed: [{birth_date: "1st of May 1970"}]
    gives: {birth_date: "1970-05-01"}
  - typed: [{birth_date: "2000-02-29"}]
    gives: {birth_date: "2000-02-29"}
  - typed: [{birth_date: "1066-10-14"}]
    gives: {birth_date: "1066-10-14"}
  - typed: [
      {birth_date: "1971-03"}, {birth_date: March 1971}, {birth_date: "03/1971"}, {birth_date: "1971-03-00"},
    ]
    gives: {birth_date: "1971-03"}
  - typed: [{birth_date: "1971-00-00"}, {birth_date: "1971"}, {birth_date: ca. 1971}]
    gives: {birth_date: "1971"}
  - typed: [
      {birth_date: "3. März 1971"}, {birth_date: "3 Maerz 1971"}, {birth_date: "Mittwoch, den 3. Mrz. 1971"},
      {birth_date: "3 mars 1971"}, {birth_date: le 3 mars 1971}, {birth_date: mer. 3 mars 1971},
      {birth_date: "3 de marzo de 1971"}, {birth_date: "3 de marzo del 1971"},
      {birth_date: "quarta-feira, 3 de março de 1971"}, {birth_date: "3 marzo 1971"},
      {birth_date: "3 maart 1971"}, {birth_date: "3-mrt-71"}, {birth_date: "3 марта 1971 г."},
      {birth_date: "03.03.1971г."}, {birth_date: "3.III.1971"}, {birth_date: "1971年3月3日"},
      {birth_date: "1971년 3월 3일"}, {birth_date: "٠٣/٠٣/١٩٧١"}, {birth_date: "\u200e1971-03-03\u200e"},
      {birth_date: Wed 3/3/1971}, {birth_date: the 3rd of March 1971},
    ]
    gives: {birth_date: "1971-03-03"}
  - typed: [{birth_date: "1er août 1971"}, {birth_date: "1º de agosto de 1971"}, {birth_date: "1° ago 1971"}]
    gives: {birth_date: "1971-08-01"}
  - typed: [{birth_date: mar. 2 févr. 1971}]
    gives: {birth_date: "1971-02-02"}
  - typed: [{birth_date: dezembro de 1971}]
    gives: {birth_date: "1971-12"}
  - typed: [
      {birth_date: "--02-14"}, {birth_date: "--0214"}, {birth_date: "14 Feb"}, {birth_date: February 14th},
      {birth_date: Sunday 14 Feb}, {birth_date: "14-Feb"}, {birth_date: "2/14"}, {birth_date: "14.02."},
      {birth_date: "14. 2."}, {birth_date: "14/02"}, {birth_date: "14 de febrero"}, {birth_date: "14 février"},
      {birth_date: "14 февраля"}, {birth_date: "2月14日"}, {birth_date: "0000-02-14"}, {birth_date: "00000214"},
      {birth_date: "0001-02-14"}, {birth_date: "1604-02-14"}, {birth_date: "1604-02-14T12:00:00Z"},
      {birth_date: "2/14/1604"}, {birth_date: "14.02.1900"}, {birth_date: "9999-02-14"},
      {birth_date: "????-02-14"}, {birth_date: XXXX-02-14}, {birth_date: "2/14/yyyy"},
    ]
    gives: {birth_date: "--02-14"}
  - typed: [{birth_date: March 4}, {birth_date: "3/4"}, {birth_date: "4.3."}, {birth_date: "--03-04"}]
    gives: {birth_date: "--03-04"}
  - typed: [{birth_date: "29 Feb"}, {birth_date: "1900-02-29"}]
    gives: {birth_date: "--02-29"}
  - typed: [{birth_date: "1971-0i-23"}, {birth_date: qo11-06-20}]
    gives: {birth_date: null}
  - typed: [{birth_date: "1 Jan"}]
    gives: {birth_date: "--01-01"}
  - typed: [
      {birth_date: "--02-30"}, {birth_date: "--14-02"}, {birth_date: "31 April"}, {birth_date: March},
      {birth_date: March 71}, {birth_date: "1604"}, {birth_date: "0000-02-00"}, {birth_date: "0000-01-01"},
      {birth_date: "0001-01-01"}, {birth_date: "9999-12-31"}, {birth_date: "3 Brumaire 1971"},
      {birth_date: "1958-04-2o"}, {birth_date: "1800-02-29"}, {birth_date: "1971-04-31"},
      {birth_date: "1971-13-01"}, {birth_date: "13/13/1971"}, {birth_date: "0999-01-01"},
      {birth_date: "2999-01-01"}, {birth_date: "1900-01-01"}, {birth_date: "1/1/1900"}, {birth_date: "1/1/00"},
      {birth_date: "0000-00-00"}, {birth_date: "1900"}, {birth_date: n/a}, {birth_date: "1971-03-245"},
      {birth_date: "1971-00-24"}, {birth_date: "26016"},
    ]
    gives: {birth_date: null}

  # Other columns.
  - typed: [{gender: FEMALE}]
    gives: {gender: f}
  - typed: [{gender: m}]
    gives: {gender: m}
  - typed: [{gender: Unknown}]
    gives: {gender: null}
  - typed: [{gender: Mrs.}]
    gives: {gender: f}
  - typed: [{gender: MR}]
    gives: {gender: m}
  - typed: [{gender: Dr.}]
    gives: {gender: null}
  - typed: [{organization: "The Müller & Sons Co., Ltd."}, {organization: Muller and Sons L.L.C.}]
    gives: {organization: muller sons}
  - typed: [{organization: Self-Employed}]
    gives: {organization: null}
  - typed: [{nationality: U.S.A.}]
    gives: {nationality: us}
  - typed: [{nationality: Österreich}]
    gives: {nationality: at}
  - typed: [{nationality: Россия}]
    gives: {nationality: ru}
  - typed: [{nationality: Pays-Bas}]
    gives: {nationality: nl}
  - typed: [{nationality: États-Unis}]
    gives: {nationality: us}
  - typed: [{nationality: Ελλάδα}]
    gives: {nationality: gr}
  - typed: [{nationality: 日本}]
    gives: {nationality: jp}
  - typed: [{nationality: Atlantis}]
    gives: {nationality: atlantis}
  - typed: [{nationality: N/A}]
    gives: {nationality: null}
  - typed: [{national_id: AB 294-66-9999}]
    gives: {national_id: ab294669999}
  - typed: [{national_id: "0294669.0"}]
    gives: {national_id: "0294669"}
  - typed: [
      {national_id: "123-45-6789"}, {national_id: XXX-XX-9999}, {national_id: "2.94E+11"},
      {national_id: "777 777"}, {national_id: on file},
    ]
    gives: {national_id: null}

emails:
  - typed: [{email: "Renee.OBrien@Corvane.com "}]
    gives: {email: renee.obrien@corvane.com}
  - typed: [{email: renée+news@corvane.con}]
    gives: {email: renee+news@corvane.com}
  - typed: [{email: J.Green+news@GoogleMail.com}]
    gives: {email: jgreen@gmail.com}
  - typed: [{email: j.green+news@outlook.com}]
    gives: {email: j.green@outlook.com}
  - typed: [{email: j.green@gmial.com}]
    gives: {email: jgreen@gmail.com}
  - typed: [{email: jgreen @hotmail.co}]
    gives: {email: jgreen@hotmail.com}
  - typed: [{email: j green@ corvane .com}, {email: "jgreen@@corvane,com"}, {email: jgreen@corvane.com.}]
    gives: {email: jgreen@corvane.com}
  - typed: [{email: "o’brien@corvane.com"}]
    gives: {email: o'brien@corvane.com}
  - typed: [
      {email: "'jo@corvane.com'"}, {email: "\"Green, Jo\" <jo@corvane.com>"},
      {email: "Jo Green<jo@corvane.com>"}, {email: "mailto:jo@corvane.com"}, {email: "jo@corvane.com (work)"},
      {email: "jo@corvane.com,al@corvane.com"}, {email: jo@corvane.com al@corvane.com},
    ]
    gives: {email: jo@corvane.com}
  - typed: [{email: jo@corvane.co.uk / al@corvane.com}]
    gives: {email: jo@corvane.co.uk}
  - typed: [{email: "jo@broken; al@corvane.com"}]
    gives: {email: al@corvane.com}
  - typed: [{email: Иван@почта.рф}]
    gives: {email: иван@почта.рф}
  - typed: [
      {email: "-"}, {email: jo}, {email: jo@}, {email: "@corvane.com"}, {email: jo@corvane},
      {email: "jo,al@corvane.com"}, {email: noemail@noemail.com}, {email: N/A@gmail.com},
      {email: none+1@corvane.com}, {email: jo@none.com}, {email: noemail123@gmail.com},
      {email: "+news@gmail.com"}, {email: "._@corvane.com"}, {email: T.est@gmail.com}, {email: na@gmial.com},
    ]
    gives: null
  - typed: [{email: Jo_Green.72+x@corvane.com}]
    gives: {username: jogreen72, domain: corvane.com, is_role_inbox: false}
  - typed: [{email: Accounts.Payable+x@corvane.com}]
    gives: {is_role_inbox: true}

phones:
  - typed: [
      {phone: "(858) 555-0121"}, {phone: "1.858.555.0121"}, {phone: "+1 858 555 0121", country: France},
      {phone: "858/555-0121", country: Canada}, {phone: "8585550121.0"}, {phone: "858-555-0121a"},
      {phone: "cell: 858–555–0121 ext. 12"}, {phone: "858-555-0121x12"}, {phone: "858-555-0121 / 858-555-0122"},
      {phone: "８５８５５５０１２１"},
    ]
    gives: {phone: "+18585550121"}
  - typed: [
      {phone: "+44 (0)20 7946 0958"}, {phone: "(+44) 020 7946 0958"}, {phone: "011 44 20 7946 0958"},
      {phone: "0044 20 7946 0958"}, {phone: "020 7946 0958", country: UK}, {phone: "442079460958", country: gb},
    ]
    gives: {phone: "+442079460958"}
  - typed: [{phone: "0113 496 0958", country: England}]
    gives: {phone: "+441134960958"}
  - typed: [{phone: "06 6988 4857", country: Italia}]
    gives: {phone: "+390669884857"}
  - typed: [{phone: "8 (4812) 85-62-34", country: Russia}]
    gives: {phone: "+74812856234"}
  - typed: [{phone: "91987 65012", country: India}, {phone: "919198765012", country: India}]
    gives: {phone: "+919198765012"}
  - typed: [{phone: "+39 (0)6 6988 4857"}]
    gives: {phone: "+390669884857"}
  - typed: [{phone: "812 385 62 34", country: Russia}]
    gives: {phone: "+78123856234"}
  - typed: [{phone: "8 10 44 20 7946 0958", country: Russia}]
    gives: {phone: "+442079460958"}
  - typed: [{phone: "8 029 491 19 11", country: Belarus}]
    gives: {phone: "+375294911911"}
  - typed: [{phone: "06 20 318 4567", country: Hungary}]
    gives: {phone: "+36203184567"}
  - typed: [{phone: "4532184756", country: Denmark}]
    gives: {phone: "+4532184756"}
  - typed: [{phone: "001 858 555 0121", country: Thailand}]
    gives: {phone: "+18585550121"}
  - typed: [{phone: "001 44 20 7946 0958", country: Thailand}]
    gives: {phone: "+442079460958"}
  - typed: [{phone: "0049 171/3920045"}]
    gives: {phone: "+491713920045"}
  - typed: [{phone: "06/39/98/12/47", country: France}]
    gives: {phone: "+33639981247"}
  - typed: [
      {phone: "+52 1 55 5550 1386", country: Mexico}, {phone: "044 55 5550 1386", country: Mexico},
      {phone: "01 55 5550 1386", country: Mexico}, {phone: "5215555501386", country: Mexico},
    ]
    gives: {phone: "+525555501386"}
  - typed: [
      {phone: "+54 9 11 5550-1386", country: Argentina}, {phone: "011 15 5550-1386", country: Argentina},
      {phone: "11 5550-1386", country: Argentina}, {phone: "5491155501386", country: Argentina},
    ]
    gives: {phone: "+541155501386"}
  - typed: [{phone: "0351 15 555-0138", country: Argentina}]
    gives: {phone: "+543515550138"}
  - typed: [{phone: "02966 15 55-0138", country: Argentina}]
    gives: {phone: "+542966550138"}
  - typed: [{phone: "(31) 8555-0147", country: Brazil}, {phone: "(0xx31) 98555-0147", country: Brazil}]
    gives: {phone: "+5531985550147"}
  - typed: [{phone: "(31) 3555-0147", country: Brazil}]
    gives: {phone: "+553135550147"}
  - typed: [{phone: "55 98555-0147", country: Brazil}]
    gives: {phone: "+5555985550147"}
  - typed: [
      {phone: "+۱ ۸۱۸ ۵۵۵ ۰۱۲۹"}, {phone: "٨١٨٥٥٥٠١٢٩"}, {phone: "८१८ ५५५ ०१२९"}, {phone: "৮১৮৫৫৫০১২৯"},
      {phone: "๘๑๘-๕๕๕-๐๑๒๙"}, {phone: "\u202a+1 818 555 0129\u202c"},
      {phone: "\u2066818\u2011555\u20110129\u2069"},
    ]
    gives: {phone: "+18185550129"}
  - typed: [
      {phone: "555-0121"}, {phone: "858-555-012"}, {phone: "858-555-01211"}, {phone: "058-555-0121"},
      {phone: n/a}, {phone: "+"}, {phone: "+0 858"}, {phone: "000-000-0000"}, {phone: "999-999-9999"},
      {phone: "858-000-0000"}, {phone: "123-456-7890"}, {phone: "8.58556E+09"}, {phone: "214-748-3647"},
      {phone: "+44 1234567890"}, {phone: "+44 20794609582079460958"}, {phone: "+33 6 39 98 12"},
      {phone: "+33 6 39 98 12 47 5"}, {phone: "+999 2079 460958"}, {phone: "07700 900418"},
    ]
    gives: null
  - typed: [{phone: "+54 11 15 5550-1386"}]
    gives: {dialable_phone: "+5491155501386"}

# The valid phones in one cell, each with its extension.
phone_cells:
  - typed: [
      {phone: "651-555-0102 ::: 612-555-0168"}, {phone: "651-555-0102/612-555-0168"},
      {phone: "651-555-0102 / 612-555-0168"}, {phone: "651-555-0102,612-555-0168"},
      {phone: "651-555-0102, 612-555-0168"}, {phone: "651-555-0102;612-555-0168"},
      {phone: "651-555-0102|612-555-0168"}, {phone: "651-555-0102\n612-555-0168"},
      {phone: "651-555-0102 612-555-0168"}, {phone: "651-555-0102 - 612-555-0168"},
      {phone: "651-555-0102 & 612-555-0168"}, {phone: "651-555-0102 or 612-555-0168"},
      {phone: "651-555-0102 или 612-555-0168"}, {phone: "651-555-0102 (home) cell: 612-555-0168"},
      {phone: "651-555-0102 +1 612-555-0168"}, {phone: "651-555-0102, tel 2: 612-555-0168"},
      {phone: "651-555-0102 fax 612-555-0168"},
    ]
    gives: {all_phones: "+16515550102 +16125550168"}
  - typed: [
      {phone: "(906) 555-0127x214"}, {phone: "(906) 555-0127 ext. 214"}, {phone: "(906) 555-0127, Ext: 214"},
      {phone: "(906) 555-0127,,,214#"}, {phone: "(906) 555-0127;214"}, {phone: "(906) 555-0127;ext=214"},
      {phone: "(906) 555-0127 #214"}, {phone: "(906) 555-0127p214"},
      {phone: "(906) 555-0127 (work) extension 214"}, {phone: "(906) 555-0127 (x214)"},
      {phone: "(906) 555-0127 Durchwahl 214"}, {phone: "(906) 555-0127 poste 214"},
      {phone: "(906) 555-0127 ramal 214"}, {phone: "(906) 555-0127 int. 214"},
      {phone: "(906) 555-0127 toestel 214"}, {phone: "(906) 555-0127 доб. 214"},
    ]
    gives: {all_phones: "+19065550127x214"}
  - typed: [{phone: "906-555-0127 after 5pm"}, {phone: "906-555-0127 / 0128"}]
    gives: {all_phones: "+19065550127"}
  - typed: [{phone: "906-555-0127 x1; 906-555-0127 x2"}]
    gives: {all_phones: "+19065550127x1 +19065550127x2"}
  - typed: [{phone: "906-555-0127 x1 612-555-0168"}]
    gives: {all_phones: "+19065550127x1 +16125550168"}
  - typed: [{phone: "906-555-0127, (906) 555 0127"}]
    gives: {all_phones: "+19065550127"}
  - typed: [{phone: "555-0127, 000-000-0000, 612-555-0168"}]
    gives: {all_phones: "+16125550168"}
  - typed: [{phone: "+44 20 7946 0958 +33 6 39 98 12 47; 6125550168"}]
    gives: {all_phones: "+442079460958 +33639981247 +16125550168"}

addresses:
  - typed: [{address1: "418 North Juniper Drive"}]
    gives: {street_number: "418", street: njuniperdr, unit: null, street_name: njuniper}
  - typed: [{address1: "418 N. Juniper Dr."}]
    gives: {street_number: "418", street: njuniperdr, unit: null, address1: "418 n juniper dr"}
  - typed: [{address1: "12 Elm"}]
    gives: {street_number: "12", street: elm, unit: null, street_name: elm}
  - typed: [{address1: "12 Elm St N.W."}]
    gives: {street_number: "12", street: elmstnw, unit: null, street_name: elmnw}
  - typed: [{address1: "12 West Park"}]
    gives: {street_number: "12", street: wpark, unit: null, street_name: wpark}
  - typed: [{address1: "12 Fifth Avenue"}]
    gives: {street_number: "12", street: "5thave", unit: null, street_name: "5th"}
  - typed: [{address1: "5th Avenue"}]
    gives: {street_number: null, street: "5thave", unit: null}
  - typed: [{address1: "012-A St. Mary’s Rd"}]
    gives: {street_number: "12a", street: stmarysrd, unit: null}
  - typed: [{address1: "12 ½ Elm St"}]
    gives: {street_number: "12 1/2", street: elmst, unit: null}
  - typed: [{address1: "37-12 82nd St"}]
    gives: {street_number: "37-12", street: "82ndst", unit: null}
  - typed: [{address1: "12 Flat Rock Rd"}]
    gives: {street_number: "12", street: fltrockrd, unit: null}
  - typed: [{address1: "12 County Road 9"}]
    gives: {street_number: "12", street: cord9, unit: null}
  - typed: [{address1: "12 Old County Road 9"}]
    gives: {street_number: "12", street: oldcord9, unit: null}
  - typed: [{address1: "12 Avenue B"}]
    gives: {street_number: "12", street: aveb, unit: null}
  - typed: [{address1: Highway 9}]
    gives: {street_number: null, street: hwy9, unit: null}
  - typed: [{address1: "12 Elm St Apt 4B"}]
    gives: {street_number: "12", street: elmst, unit: "4b", address1: "12 elm st"}
  - typed: [
      {address1: "12 Elm St #4b"}, {address1: "12 Elm St., Apt. #4-B"}, {address1: "12 Elm St 4B"},
      {address1: "12 Elm St Apt4B"}, {address1: "12 Elm St", address2: "4 B"},
      {address1: "12 Elm St Apt 4B", address2: "#4b"}, {address1: Apt 4B, address2: "12 Elm St"},
    ]
    gives: {street_number: "12", street: elmst, unit: "4b"}
  - typed: [{address1: "Suite 900, 12 Elm St"}]
    gives: {street_number: "12", street: elmst, unit: "900"}
  - typed: [{address1: "12 Elm St Bldg 1 Apt 12"}, {address1: "12 Elm St Bldg 1", address2: Apt 12}]
    gives: {street_number: "12", street: elmst, unit: "1-12"}
  - typed: [{address1: "12 Elm St", address2: "2nd Floor"}]
    gives: {street_number: "12", street: elmst, unit: "2"}
  - typed: [{address1: "12 Elm St", address2: Apt Number 5}]
    gives: {street_number: "12", street: elmst, unit: "5"}
  - typed: [{address1: "12 Elm St", address2: Aprt. no 41 B}]
    gives: {street_number: "12", street: elmst, unit: "41b"}
  - typed: [{address1: "12 Elm St", address2: Mailbox 4410}]
    gives: {street_number: "12", street: elmst, unit: "4410"}
  - typed: [{address1: "12 Elm St", address2: Baker Hall 210}]
    gives: {street_number: "12", street: elmst, unit: "210"}
  - typed: [{address1: "12 Elm St", address2: PO Box 41}]
    gives: {street_number: "12", street: elmst, unit: null}
  - typed: [{address1: "12", address2: Elm Street}]
    gives: {street_number: "12", street: elmst, unit: null, address2: null}
  - typed: [{address1: "12, 5th Ave"}]
    gives: {street_number: "12", street: "5thave", unit: null}
  - typed: [{address1: "108,110 Elm St"}]
    gives: {street_number: "108-110", street: elmst, unit: null}
  - typed: [{address1: "12 Elm St Rear"}]
    gives: {street_number: "12", street: elmst, unit: rear}
  - typed: [{address1: "12 Elm St", address2: Apt Garden}]
    gives: {street_number: "12", street: elmst, unit: garden}
  - typed: [{address1: "12 Elm St", address2: Rose Cottage}]
    gives: {street_number: "12", street: elmst, unit: null, address2: rose cottage}
  - typed: [{address1: "12 Elm St", address2: n/a}]
    gives: {street_number: "12", street: elmst, unit: null, address2: null}
  - typed: [{address1: c/o Acme, address2: "12 Elm St"}]
    gives: {street_number: "12", street: elmst, unit: null, address2: c o acme}
  - typed: [{address1: "Skyline Apartments, 12 Elm St"}]
    gives: {street_number: "12", street: elmst, unit: null, city: null}
  - typed: [{address1: P.O. Box 129}]
    gives: {street_number: "129", street: pobox, unit: null, address1: po box 129}
  - typed: [{address1: "Post Office Box #129, Boston, MA 02139"}]
    gives: {street_number: "129", street: pobox, unit: null, city: boston, state: ma, zip: "02139"}
  - typed: [{address1: "12 Elm St, Boston, MA 02139"}, {address1: "12 Elm St\nBoston MA 02139-1187, USA"}]
    gives: {street_number: "12", street: elmst, unit: null, city: boston, state: ma, zip: "02139"}
  - typed: [{address1: "12 Elm St Apt 4 Boston, MA 02139"}]
    gives: {street_number: "12", street: elmst, unit: "4", city: boston, state: ma, zip: "02139"}
  - typed: [{address1: "12 Elm Ave SE Boston MA 02139"}]
    gives: {street_number: "12", street: elmavese, unit: null, city: boston, state: ma, zip: "02139"}
  - typed: [{address1: "12 Elm St, Boston, Massachusetts 02139"}]
    gives: {street_number: "12", street: elmst, unit: null, city: boston, state: ma, zip: "02139"}
  - typed: [{address1: "12 Elm St Palm Harbor, FL 34683"}]
    gives: {street_number: "12", street: elmst, unit: null, city: palm harbor, state: fl}
  - typed: [{address1: "12 Elm Ct 02139"}]
    gives: {street_number: "12", street: elmct, unit: null, state: null, zip: "02139"}
  - typed: [{address1: "12 Elm St, Salem", city: Boston}]
    gives: {street_number: "12", street: elmst, unit: null, city: boston}
  - typed: [{address1: "18 Danver Pl, Leeds, LS11 1UU, UK"}]
    gives: {street_number: "18", street: danverpl, unit: null, zip: ls111uu}
  - typed: [{address1: "Hauptstraße 23, 40210 Düsseldorf"}]
    gives: {street_number: "23", street: hauptst, unit: null, city: dusseldorf}
  - typed: [{address1: Haupt Str. 23a}]
    gives: {street_number: "23a", street: hauptst, unit: null}
  - typed: [{address1: "12, Rue Cler"}]
    gives: {street_number: "12", street: ruecler, unit: null}
  - typed: [{address1: unknown, state: New Mexico, zip: n/a}]
    gives: {street_number: null, street: null, unit: null, state: nm, zip: null}
  - typed: [{address1: "123 Fake Street", city: Saint-Louis}]
    gives: {street_number: null, street: null, unit: null, city: st louis}
  - typed: [{state: N.Y., city: N/A}]
    gives: {state: ny, city: null}
  - typed: [{zip: "45402-1187"}]
    gives: {zip: "45402"}
  - typed: [{zip: "2139"}, {zip: "2139.0"}, {zip: "2139-1187"}, {zip: "21391187"}]
    gives: {zip: "02139"}
  - typed: [{zip: "501"}]
    gives: {zip: "00501"}
  - typed: [{zip: "2518", country: Australia}]
    gives: {zip: "2518"}
  - typed: [{zip: M1S 1T4}]
    gives: {zip: m1s1t4}
  - typed: [{zip: "100-0001"}]
    gives: {zip: "1000001"}
  - typed: [{zip: "00000"}, {zip: "99999-9999"}, {address1: "-", country: US}]
    gives: null

  # The number before or after the street, and the type before, after or joined to its name.
  - typed: [
      {address1: Hauptstraße 23}, {address1: Hauptstr.23}, {address1: Haupt-Strasse Nr. 23},
      {address1: "23 Hauptstr"}, {address1: Hauptstraße, address2: "23"},
      {address1: Firma Holz GmbH, address2: Hauptstraße 23}, {address1: "Holz GmbH, Hauptstr. 23"},
    ]
    gives: {street_number: "23", street: hauptst, unit: null, street_name: haupt}
  - typed: [{address1: Berliner Straße 4}]
    gives: {street_number: "4", street: berlinerst, unit: null, street_name: berliner}
  - typed: [{address1: Straße des 17. Juni 135}, {address1: Str. des 17. Juni 135}]
    gives: {street_number: "135", street: stdes17juni, unit: null}
  - typed: [{address1: Amselweg 12-14, country: DE}]
    gives: {street_number: "12-14", street: amselweg, unit: null}
  - typed: [{address1: Marktplatz 74}, {address1: Marktpl. 74}, {address1: Markt Platz 74}]
    gives: {street_number: "74", street: marktpl, unit: null}
  - typed: [{address1: Berglaan 61}, {address1: Bergln 61}]
    gives: {street_number: "61", street: bergln, unit: null}
  - typed: [{address1: Kerkstraat 9}, {address1: Kerkstr. 9}]
    gives: {street_number: "9", street: kerkst, unit: null}
  - typed: [{address1: "8 rue de la Gare"}, {address1: "8, r. de la Gare"}]
    gives: {street_number: "8", street: ruegare, unit: null, street_name: gare}
  - typed: [{address1: "8 rue Saint-Honoré"}, {address1: "8 r. St Honoré"}]
    gives: {street_number: "8", street: ruesthonore, unit: null}
  - typed: [{address1: "181 boulevard Diderot"}, {address1: "181 bd Diderot"}]
    gives: {street_number: "181", street: blvddiderot, unit: null}
  - typed: [
      {address1: "Calle de Alcalá, 18"}, {address1: C/ Alcalá 18}, {address1: "C/Alcalá, nº 18"},
      {address1: "C. Alcalá, 18"},
    ]
    gives: {street_number: "18", street: callealcala, unit: null, street_name: alcala}
  - typed: [{address1: "Plaza Mayor, 3"}, {address1: Pza. Mayor 3}, {address1: Pl. Mayor 3}]
    gives: {street_number: "3", street: plzmayor, unit: null}
  - typed: [{address1: "Avenida Reforma #123"}, {address1: Avda. Reforma No. 123}]
    gives: {street_number: "123", street: avereforma, unit: null}
  - typed: [{address1: "Calle 45 # 12-34", country: CO}, {address1: Cl. 45 No. 12-34, country: CO}]
    gives: {street_number: "12-34", street: calle45, unit: null}
  - typed: [{address1: "Rua 25 de Março, 100"}, {address1: R. 25 de Março nº 100}]
    gives: {street_number: "100", street: rue25demarco, unit: null}
  - typed: [{address1: Via 4 Novembre 12}, {address1: "V. 4 Novembre, n. 12"}]
    gives: {street_number: "12", street: via4novembre, unit: null}
  - typed: [{address1: Piazza del Duomo 7}, {address1: "P.zza Duomo, 7"}]
    gives: {street_number: "7", street: plzduomo, unit: null}
  - typed: [{address1: Via della Scala 4}]
    gives: {street_number: "4", street: viascala, unit: null}
  - typed: [
      {address1: "улица Ленина, дом 5"}, {address1: "ул. Ленина, д. 5"}, {address1: ул.Ленина д.5},
      {address1: "Ленина ул., 5"},
    ]
    gives: {street_number: "5", street: улленина, unit: null, street_name: ленина}
  - typed: [{address1: "Невский проспект, 28"}, {address1: "пр-т Невский, д. 28"}]
    gives: {street_number: "28", street: проспневский, unit: null}
  - typed: [{address1: "ул. 8 Марта, д. 5"}, {address1: улица 8 Марта 5}]
    gives: {street_number: "5", street: ул8марта, unit: null}
  - typed: [{address1: "12 R St NW"}, {address1: "12 R Street Northwest"}, {address1: "12 R St., N.W."}]
    gives: {street_number: "12", street: rstnw, unit: null}
  - typed: [{address1: "12 Newman Close"}, {address1: "12 Newman Cl"}]
    gives: {street_number: "12", street: newmancl, unit: null, street_name: newman}
  - typed: [{address1: "100 N 2000 E"}, {address1: "100 North 2000 East"}]
    gives: {street_number: "100", street: n2000e, unit: null}
  - typed: [{address1: "9 NW 95 Ter"}, {address1: "9 N.W. 95 Terrace"}]
    gives: {street_number: "9", street: nw95ter, unit: null, street_name: nw95}
  - typed: [{address1: "12 Front St"}]
    gives: {street_number: "12", street: frontst, unit: null}
  - typed: [{address1: "12 Upper Flat Creek Rd"}]
    gives: {street_number: "12", street: upperfltcrkrd, unit: null}

  # Halves, letters and bis.
  - typed: [{address1: "32 1/2 Elm St"}, {address1: "32½ Elm St"}, {address1: "32-1/2 Elm St"}]
    gives: {street_number: "32 1/2", street: elmst, unit: null}
  - typed: [{address1: "9A Elm Rd"}, {address1: "9 A Elm Road"}, {address1: "9/A Elm Rd"}]
    gives: {street_number: "9a", street: elmrd, unit: null}
  - typed: [{address1: Via Roma 12/A}, {address1: "Via Roma, 12 a"}, {address1: Via Roma 12-A}]
    gives: {street_number: "12a", street: viaroma, unit: null}
  - typed: [{address1: "12 bis rue Cler"}, {address1: "12bis, rue Cler"}, {address1: Rue Cler 12 bis}]
    gives: {street_number: "12bis", street: ruecler, unit: null}
  - typed: [{address1: "12 B rue Cler"}]
    gives: {street_number: "12b", street: ruecler, unit: null}
  - typed: [{address1: "ул. Мира, д. 5Б, кв. 3"}, {address1: ул. Мира 5 б кв.3}]
    gives: {street_number: "5б", street: улмира, unit: "3"}

  # Flats, floors and staircases.
  - typed: [
      {address1: "Ernststr. 12, Whg. 11"}, {address1: Ernststraße 12, address2: Wohnung Nr. 11},
      {address1: Ernststr. 12 Whg11},
    ]
    gives: {street_number: "12", street: ernstst, unit: "11"}
  - typed: [
      {address1: "Ernststr. 12, 2. OG links"}, {address1: Ernststr. 12 2. Stock li.},
      {address1: Ernststr. 12, address2: "2. Etage links"},
    ]
    gives: {street_number: "12", street: ernstst, unit: "2left"}
  - typed: [{address1: Ernststr. 12 EG}, {address1: Ernststr. 12, address2: Erdgeschoss}]
    gives: {street_number: "12", street: ernstst, unit: ground}
  - typed: [
      {address1: Zeisiggasse 41/2/17}, {address1: Zeisiggasse 41, address2: "Stiege 2, Tür 17"},
      {address1: Zeisigg. 41/2/Top 17}, {address1: Zeisiggasse 41/Stiege 2/Tür 17},
      {address1: "Zeisiggasse 41, Top 17, Stiege 2"},
    ]
    gives: {street_number: "41", street: zeisigg, unit: "2-17"}
  - typed: [
      {address1: "Calle Sol, 5, 3º B", country: ES}, {address1: C/ Sol 5 3ºB, country: ES},
      {address1: Calle Sol 5, address2: piso 3 puerta B, country: ES},
      {address1: Calle Sol 5-3º B, country: ES}, {address1: "Calle Sol nº 5, tercero B", country: ES},
      {address1: "Calle Sol, 5 - 3.º B", country: ES},
    ]
    gives: {street_number: "5", street: callesol, unit: "3b"}
  - typed: [{address1: "Calle Sol 5, 3º izq."}, {address1: Calle Sol 5, address2: "3 izquierda"}]
    gives: {street_number: "5", street: callesol, unit: "3left"}
  - typed: [
      {address1: "Rua das Palmeiras, 640, Bloco B, Apto 12"},
      {address1: Rua das Palmeiras 640, address2: Apto 12 Bloco B},
      {address1: "R. das Palmeiras, 640 - ap. 12", address2: Bl. B},
    ]
    gives: {street_number: "640", street: ruepalmeiras, unit: b12}
  - typed: [{address1: "Via Roma 12, scala A, int. 3"}, {address1: Via Roma 12 sc. A int 3}]
    gives: {street_number: "12", street: viaroma, unit: a3}
  - typed: [
      {address1: "8 rue Cler, Bât. A, Appt 3"}, {address1: "Bâtiment A, porte 3, 8 rue Cler"},
      {address1: Appartement 3 Bât A, address2: "8 rue Cler"}, {address1: "8 rue Cler appt 3 bât A"},
      {address1: "8 rue Cler porte 3", address2: Résidence Les Lilas Bât A},
      {address1: "Les Lilas, Bât A, 8 rue Cler, apt 3"},
    ]
    gives: {street_number: "8", street: ruecler, unit: a3}
  - typed: [{address1: "8 rue Cler 3e étage"}, {address1: "8 rue Cler", address2: "3ème étage"}]
    gives: {street_number: "8", street: ruecler, unit: "3"}
  - typed: [
      {address1: Kerkstraat 57-2, country: NL}, {address1: Kerkstraat 57 II, country: NL},
      {address1: "Kerkstraat 57, app. 2", country: NL}, {address1: Kerkstraat 57 bus 2, country: NL},
    ]
    gives: {street_number: "57", street: kerkst, unit: "2"}
  - typed: [
      {address1: "ул. Мира, д. 5, корп. 2, кв. 17", country: Россия},
      {address1: ул. Мира 5к2, address2: квартира 17, country: Россия},
      {address1: "ул. Мира, 5-2-17", country: Россия},
    ]
    gives: {street_number: "5", street: улмира, unit: "2-17"}
  - typed: [
      {address1: "71 Elm Grove", address2: Basement Flat}, {address1: "Basement Flat, 71 Elm Grove"},
      {address1: Basement Flat 71 Elm Grove}, {address1: "71 Elm Grove Basement Flat"},
      {address1: Basement, address2: "71 Elm Grove"},
    ]
    gives: {street_number: "71", street: elmgrv, unit: basement}
  - typed: [{address1: "71 Elm Grove Top Floor Flat"}, {address1: "71 Elm Gro", address2: Attic}]
    gives: {street_number: "71", street: elmgrv, unit: topfloor}
  - typed: [{address1: "First Floor Flat, 71 Elm Grove"}, {address1: "71 Elm Grove, 1st Fl"}]
    gives: {street_number: "71", street: elmgrv, unit: "1"}
  - typed: [
      {address1: "Flat 2, Rose Court, 14 High St"}, {address1: Flat 2 Rose Court, address2: "14 High St"},
      {address1: Flat 2 14 High St},
    ]
    gives: {street_number: "14", street: highst, unit: "2"}
  - typed: [{address1: "Flat 2/1, 45 High St"}, {address1: "2/1 45 High St"}]
    gives: {street_number: "45", street: highst, unit: "2-1"}
  - typed: [{address1: "12 Elm St Apt 4 Rear"}, {address1: "12 Elm St", address2: "4 Rear"}]
    gives: {street_number: "12", street: elmst, unit: "4rear"}
  - typed: [{address1: "12 Elm St Apt 12", address2: Bldg 1}]
    gives: {street_number: "12", street: elmst, unit: "1-12"}
  - typed: [{address1: "12 Elm St, Cabin 7"}, {address1: "12 Elm St", address2: Old Mill Cabin 7}]
    gives: {street_number: "12", street: elmst, unit: "7"}
  - typed: [
      {address1: "3/45 Wattle Street"}, {address1: Unit 3/45 Wattle St}, {address1: "Unit 3, 45 Wattle St"},
      {address1: "3 / 45 Wattle St"}, {address1: "3-45 Wattle St", country: Canada},
    ]
    gives: {street_number: "45", street: wattlest, unit: "3"}

  # Grid numbers, rural routes and boxes.
  - typed: [
      {address1: W231 N7415 Sumac Dr}, {address1: W231N7415 Sumac Drive}, {address1: W 231 N 7415 Sumac Dr},
    ]
    gives: {street_number: w231n7415, street: sumacdr, unit: null}
  - typed: [{address1: N7415 Sumac Dr}, {address1: N 7415 Sumac Dr}]
    gives: {street_number: n7415, street: sumacdr, unit: null}
  - typed: [
      {address1: RR 3 Box 19}, {address1: "Rural Route 3, Box 19"}, {address1: "R.R. #3 Box 19"},
      {address1: RR3, address2: Box 19}, {address1: "Box 19, RR 3"},
    ]
    gives: {street_number: "19", street: rr3, unit: null}
  - typed: [{address1: HC 68 Box 19A}, {address1: "HCR 68, Box 19A"}]
    gives: {street_number: "19a", street: hc68, unit: null}
  - typed: [
      {address1: Postfach 10 20}, {address1: B.P. 1020}, {address1: Apartado de Correos 1020},
      {address1: Caixa Postal 1020}, {address1: Postbus 1020}, {address1: "Casella Postale n° 1020"},
      {address1: а/я 1020},
    ]
    gives: {street_number: "1020", street: pobox, unit: null}

  # Care of.
  - typed: [
      {address1: "c/o Nora Pike, 1270 Elm Ave"}, {address1: C/O Nora Pike 1270 Elm Ave},
      {address1: "1270 Elm Ave c/o Nora Pike"}, {address1: "1270 Elm Ave, Attn: Nora Pike"},
      {address1: Care of Nora Pike, address2: "1270 Elm Ave"},
    ]
    gives: {street_number: "1270", street: elmave, unit: null, city: null}
  - typed: [{address1: "c/o Vogt, Lerchenfeld 9"}, {address1: z. Hd. Frau Vogt, address2: Lerchenfeld 9}]
    gives: {street_number: "9", street: lerchenfeld, unit: null}
  - typed: [{address1: c/o Jan Vogt Hauptstr. 23}]
    gives: {street_number: "23", street: hauptst, unit: null}
  - typed: [{address1: "Chez M. Roy, 8 rue Cler"}]
    gives: {street_number: "8", street: ruecler, unit: null}
  - typed: [{address1: "c/o Maria Plaza Ruiz, 12 Elm St"}]
    gives: {street_number: "12", street: elmst, unit: null}

  # One line.
  - typed: [
      {address1: "Hauptstr. 23, 01814 Bad Schandau"}, {address1: Hauptstr. 23 01814 Bad Schandau},
      {address1: "Hauptstr. 23, D-01814 Bad Schandau, Deutschland"},
    ]
    gives: {street_number: "23", street: hauptst, unit: null, city: bad schandau, zip: "01814"}
  - typed: [
      {address1: "Zeisiggasse 41/2, 1150 Wien, Österreich", country: AT},
      {address1: "Zeisiggasse 41/2 A-1150 Wien, Austria", country: AT},
    ]
    gives: {street_number: "41", street: zeisigg, unit: "2", city: wien, zip: "1150"}
  - typed: [{address1: "8 rue Cler 75007 Paris Cedex 07"}]
    gives: {street_number: "8", street: ruecler, unit: null, city: paris, zip: "75007"}
  - typed: [{address1: "Kerkstraat 1, 1012 AB Amsterdam"}]
    gives: {street_number: "1", street: kerkst, unit: null, city: amsterdam, zip: "1012ab"}
  - typed: [{address1: "Zeelaan 1, 8400 De Haan", country: BE}]
    gives: {street_number: "1", street: zeeln, unit: null, city: de haan, zip: "8400"}
  - typed: [{address1: "Via Roma, 12 - 00184 Roma"}]
    gives: {street_number: "12", street: viaroma, unit: null, city: roma, zip: "00184"}
  - typed: [{address1: "Rua do Ouro 2, 1100-063 Lisboa", country: PT}]
    gives: {street_number: "2", street: rueouro, unit: null, city: lisboa, zip: "1100063"}
  - typed: [{address1: "Storgatan 3, 222 23 Lund, Sverige"}]
    gives: {street_number: "3", street: storg, unit: null, city: lund, zip: "22223"}
  - typed: [
      {address1: "101000, г. Москва, ул. Мира, д. 5, кв. 3"},
      {address1: "ул. Мира, д. 5, кв. 3, Москва, 101000"},
    ]
    gives: {street_number: "5", street: улмира, unit: "3", city: москва, zip: "101000"}
  - typed: [{address1: "3/45 Wattle St Brunswick VIC 3056, Australia", country: AU}]
    gives: {street_number: "45", street: wattlest, unit: "3", city: brunswick, state: vic, zip: "3056"}
  - typed: [{address1: "Str. Lungă 5, 10011 București, România"}]
    gives: {street_number: "5", street: stlunga, unit: null, zip: "010011"}
  - typed: [{address1: "Flat 6, 220, Elm Rd, N4 1ZX"}]
    gives: {street_number: "220", street: elmrd, unit: "6", zip: n41zx}
  - typed: [{address1: "Flat 2, 9 Elm Rd, London, N4 1ZX"}]
    gives: {street_number: "9", street: elmrd, unit: "2", zip: n41zx}
  - typed: [{address1: "9 Elm Rd, G41 2ND"}]
    gives: {street_number: "9", street: elmrd, unit: null, zip: g412nd}
  - typed: [{address1: "9 Elm Rd, Athens, Georgia"}]
    gives: {street_number: "9", street: elmrd, unit: null, city: athens, state: ga}
  - typed: [{address1: "9 Elm Rd, Lebanon"}]
    gives: {street_number: "9", street: elmrd, unit: null, city: lebanon}
  - typed: [{zip: "1067", country: Allemagne}, {zip: D-01067}]
    gives: {zip: "01067"}
  - typed: [{zip: "184", country: Italia}]
    gives: {zip: "00184"}
  - typed: [{zip: "800", country: AU}]
    gives: {zip: "0800"}
  - typed: [{zip: "1311300", country: Brasil}, {zip: CEP 01311-300, country: BR}]
    gives: {zip: "01311300"}
  - typed: [{zip: CH-8001, country: Schweiz}]
    gives: {zip: "8001"}
  - typed: [{zip: NL-1012 AB, country: Pays-Bas}]
    gives: {zip: "1012ab"}
  - typed: [{zip: SE-222 23, country: SE}]
    gives: {zip: "22223"}
  - typed: [{zip: B33 8TH, country: GB}]
    gives: {zip: b338th}

# As the input is read.
staged:
  - typed: [{created_at: "2021-03-04"}]
    gives: {created_at: "2021-03-04 00:00:00"}
  - typed: [{created_at: "2021-03-04 14:05"}]
    gives: {created_at: "2021-03-04 14:05:00"}
  - typed: [{created_at: "2021-03-04 14:05:06.25"}]
    gives: {created_at: "2021-03-04 14:05:06.25"}
  - typed: [{created_at: "2021-03-04T14:05:06.1234567Z"}]
    gives: {created_at: "2021-03-04 14:05:06.123456"}
  - typed: [{created_at: "2021-03-04T23:05:06-05:00"}]
    gives: {created_at: "2021-03-05 04:05:06"}
  - typed: [{created_at: "2021-03-04 14:05:06+0530"}]
    gives: {created_at: "2021-03-04 08:35:06"}
  - typed: [{created_at: "2021-03-04 14:05:06+02"}]
    gives: {created_at: "2021-03-04 12:05:06"}
  - typed: [{created_at: "2021-03-04 14:05:06 UTC"}]
    gives: {created_at: "2021-03-04 14:05:06"}
  - typed: [{created_at: "2021/3/4 9:05"}]
    gives: {created_at: "2021-03-04 09:05:00"}
  - typed: [{created_at: "3/4/2021 2:05 PM"}]
    gives: {created_at: "2021-03-04 14:05:00"}
  - typed: [{created_at: "3/4/2021 12:05:00 AM"}]
    gives: {created_at: "2021-03-04 00:05:00"}
  - typed: [{created_at: "24.03.2021"}]
    gives: {created_at: "2021-03-24 00:00:00"}
  - typed: [
      {created_at: "2021-02-29"}, {created_at: "2021-03-04 24:00"}, {created_at: "0000-00-00 00:00:00"},
      {created_at: now}, {created_at: infinity},
    ]
    gives: {created_at: null}
  - typed: [{keep_priority: "2"}]
    gives: {keep_priority: 2}
  - typed: [{keep_priority: "-1.5"}]
    gives: {keep_priority: -1.5}
  - typed: [{keep_priority: "1e3"}]
    gives: {keep_priority: 1000}
  - typed: [{keep_priority: "TRUE"}]
    gives: {keep_priority: 1}
  - typed: [{keep_priority: high}, {keep_priority: nan}, {keep_priority: "1e999"}]
    gives: {keep_priority: null}
  - typed: [{city: "\t\u00a0Boston \r\n"}]
    gives: {city: Boston}
  - typed: [{city: " \n"}]
    gives: {city: null}
  - typed: [{city: éééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé}]
    gives: {city: ééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé}
# {% endmacro %}
