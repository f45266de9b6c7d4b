/**
 * Words of which one may stand for another in a rewording. Sets are parted by `;`, and a word may be in many. Unlike
 * `SYNONYMS`, these only excuse a trade: two that are rivals in `contrasts` are still flagged.
 */
export const THESAURUS = [
  // People and parties.
  `customer client buyer purchaser shopper consumer patron guest user; user person people individual member human someone principal; viewer audience people
  user visitor viewer player subscriber reader listener; passenger rider traveller traveler guest flyer; seller merchant vendor retailer shop store trader
  supplier vendor provider; maker manufacturer producer brand; carrier courier haulier shipper forwarder transporter; carrier airline operator network
  driver courier chauffeur; employee worker staff personnel colleague associate; agent clerk operator representative assistant cashier
  doctor physician clinician practitioner; pupil student learner; teacher instructor tutor lecturer; manager supervisor boss lead head chief
  owner holder proprietor responsible maintainer; author writer creator; sender shipper consignor originator; recipient receiver addressee consignee
  tenant renter occupant lessee resident; borrower debtor; lender creditor; donor giver contributor; applicant candidate; insured policyholder
  company business firm organisation enterprise employer corporation tenant; team group squad department unit desk; support helpdesk help desk service
  admin administrator operator; child minor underage kid age; bank issuer institution; acquirer processor gateway psp provider; caller client requester`,
  // Places and things.
  `shop store outlet branch site; warehouse depot hub facility site yard centre; yard lot pen compound enclosure paddock pound impound
  plant factory mill works site facility; flat apartment home dwelling property house residence; work workplace office job; room chamber lounge bar
  place location position site spot point coordinates; area region zone district territory; country nation; city town municipality; road street route way lane
  stop station halt; dock berth bay quay; gate entrance; shelf rack bin slot; floor storey level; field plot parcel; ground surface soil earth
  vehicle car truck lorry van bus automobile; ship vessel boat; aircraft plane airplane aeroplane; bike bicycle cycle; engine motor; tyre tire wheel
  device meter sensor gauge instrument probe unit scanner reader detector monitor equipment hardware terminal; device phone handset mobile smartphone
  machine host server computer node instance box vm; machine equipment press tool; till register checkout terminal pos; battery cell pack; lamp light
  parcel package shipment consignment delivery; box carton case package container crate; tank reservoir vessel container; load cargo freight payload
  product item article goods merchandise sku; part component piece; batch lot run; stock inventory hand; garment clothing clothes apparel
  drug medicine medication; sample specimen; illness disease condition; animal cattle livestock cow herd; crop harvest yield; fuel petrol gasoline gas
  bar rod beam; bar indicator strip; foot base bottom footer; foot side leg; head top header; net wrap mesh; draught draft; aboard board onboard`,
  // Money and trade.
  `amount sum total value figure money funds; price cost charge fee rate fare tariff toll; pay paid payment payable charge spend spent bill remit
  owe owed due outstanding payable unpaid; pay wage salary earnings remuneration compensation; revenue sales income turnover takings proceeds
  discount reduction rebate off markdown saving; coupon voucher promo promotion offer code; tax vat gst duty levy; tip gratuity; gift donation contribution
  refund reimburse repay return; fine penalty; excess deductible; commission fee cut; invoice bill statement; receipt slip ticket; loan borrow lend lent credit
  buy bought purchase order acquire; sell sold sale; order purchase basket cart; book booking reserve reservation hold held; plan tariff subscription tier package
  contract agreement policy deal lease; term period duration span length life; loyalty reward bonus miles; payment transaction transfer; dispute chargeback
  claim request ask demand apply; earn gain accrue award win won collect; budget allowance quota cap limit allocation; balance funds; ad advert advertisement`,
  // Events and acts.
  `start begin began begun launch open initiate commence kick onset trigger; end finish stop complete close conclude terminate done over
  create make made generate produce build built raise issue open place submit register originate; update change modify edit alter revise amend adjust
  delete remove drop discard erase purge clear; cancel abort void revoke withdraw; expire expiry lapse timeout ends; publish release live post announce
  send sent transmit emit dispatch post publish; forward relay pass; ship dispatch send sent; receive get got arrive reach accept obtain; deliver hand drop
  leave left depart exit go went gone; arrive reach land come came; enter input type key fill write; pick take took taken collect draw drawn gather retrieve pull
  read measure sample observe record capture sense detect take taken log report scan see seen; write wrote written store save persist record keep kept log hold held
  run ran execute perform process handle serve carry conduct operate; run running active progress underway ongoing working; occur happen arise fire
  show shown display present render print appear visible see; view watch see seen look play; click tap press select hit; choose chose chosen select pick opt prefer
  check verify validate confirm inspect test examine review audit; approve authorise accept allow permit grant agree consent; reject decline deny refuse
  fail failure error fault problem issue unsuccessful crash exception; succeed success successful pass ok; try attempt retry; wait stand stood pause idle dwell stay queue pend
  use consume burn burnt spend spent draw drawn utilise expend take; assign allocate give gave given issue attach grant; calculate compute derive work determine estimate
  estimate expect predict forecast anticipate project; plan schedule intend timetable; need require necessary mandatory; find found look search locate lookup discover
  increase rise grow increment up raise higher; decrease fall drop reduce decline down lower; move travel go drive driven ride cover; fix repair mend correct resolve
  join enrol signup register subscribe; login logon signin sign log authenticate; attend present absent; lock secure; mute silent sound off; cut truncate shorten trim
  reply response answer respond; ask request query call; tell notify inform alert warn; parse interpret decode read; encode serialise format express write written
  convert translate transform; load fetch download retrieve; sort order rank arrange; link connect attach join tie bind; count tally number total; last take took taken need elapse spend spent
  administer give given dose; admit admission; administer administration; group pool cluster; ascending descending order first; xp experience; hire employ recruit; park stand; weigh weight mass heavy; die died death; bear born birth; lose lost loss; think thought believe`,
  // Qualities and measures.
  `length long duration size; size big large volume dimensions space footprint; height tall high altitude elevation; width wide breadth; depth deep; distance far range mileage length
  speed velocity fast rate pace; temperature hot warm cold heat; level degree severity grade extent intensity strength full; degree qualification diploma
  heading bearing direction course orientation; angle tilt inclination; frequency often rate; interval period window span gap slot hour cycle; delay latency lag wait
  share fraction proportion ratio percentage part portion rate; probability likelihood chance odds risk confidence likely; score rating mark grade stars points
  accuracy precision uncertainty error tolerance; power wattage output; energy electricity consumption usage; rain rainfall precipitation; charge soc battery
  minimum min smallest lowest least fewest floor; maximum max largest highest most biggest greatest cap limit ceiling peak up; average mean typical
  whole entire full complete total all overall every; remain left rest outstanding available spare; first initial earliest original opening; last latest final recent newest current
  previous prior preceding earlier former last before; second additional next another other further extra secondary subsequent following more repeat
  major main primary principal chief key big large significant; minor small short brief slight little secondary tiny minute; line direct immediate; urgent priority important
  valid correct right legal acceptable; wrong incorrect bad invalid; empty blank; same equal identical match; different distinct separate; younger under below; older over above
  raw unprocessed original; free available vacant; abroad foreign overseas roaming; fraud fraudulent scam; secret confidential sensitive private; on enable active switched
  divide ratio over; new fresh recent; old stale; behind trail lag late; stay lodge accommodate live reside house; sit sat seat; cook prepare make; stadium ground venue arena
  lawyer solicitor attorney counsel; diner guest; side team club; sign accept acknowledge; memory ram; ring rung record; backup spare standby reserve fallback
  day date; night nightly overnight; time clock moment; session visit; trip journey ride tour voyage leg; game match round; lesson class course subject; shift duty`,
  // Software and documents.
  `app application program software client service; job task run work process workflow; step stage phase; file document attachment object blob; folder directory
  page screen view site website web; site website web browser; video clip film movie programme program stream content media title; song track recording; picture image photo frame
  message event record notification; note comment remark memo minutes annotation text feedback; description summary explanation detail text reason; reason cause why explanation
  label tag attribute annotation property metadata; setting option configuration parameter preference argument flag; rule policy; manual handbook guide documentation docs
  id identifier key code number reference token handle sku; name title label caption heading nickname called; address url link uri endpoint location; version revision release edition build
  whitelist allowlist; blacklist blocklist denylist; master primary leader main; slave replica secondary follower; database db store storage datastore; disk drive storage volume
  list array sequence series collection set; map dictionary table; queue topic channel stream feed; password passphrase secret credential; hash digest checksum fingerprint
  method way means mechanism technique mode; state status stage condition phase; result outcome output verdict; source origin; target destination goal; language locale tongue
  vote ballot; question query prompt; test exam assessment paper; colour color shade hue; model make type; network net connection link; alarm alert warning`,
].join(';');

/** Words that frame a definition and narrow nothing. One that comes or goes is detail. */
export const LIGHT_WORDS = `
  thing something anything everything data information info detail content item entry element object entity resource instance record event message
  list set collection array map pair string text integer int float double boolean bool flag enum struct type kind sort form format representation
  number count amount quantity figure total sum level size length measure measurement reading metric result unit range scale rate
  id identifier key code reference name label title description summary note time timestamp date moment point period state status case way part
  system service api schema spec specification definition configuration setting option parameter argument metadata context purpose support
  used give gave given provide supply specify define describe identify indicate denote tell say said state show express report record store keep kept hold held
  get got make made take took taken put go come set apply belong relate associate correspond refer attach link concern regard involve consist comprise
  contain carry return pass include allow let help need want wish add find know known call name appear exist happen occur follow base accord depend
  assign generate compute calculate determine derive obtain capture represent serve handle perform work look see mean intend consider treat
  currently current present actual specific particular certain respective relevant appropriate underlying overall general generic common standard normal usual typical
  optional required unique main primary simple plain short brief long full whole entire complete exact precise approximate rough arbitrary opaque
  human readable friendly free freeform custom valid proper correct suitable possible available existing additional extra further other another same
  internal numeric textual single individual various multiple several many much more most any all each every some none one only once again now always
  often usually etc like along across among around between during through throughout under over up out off upon against toward inside until since
  why because therefore thus however otherwise else well even too itself themselves he she his her him us my whatever whichever true false yes
  second minute hour meter metre yard foot bar degree pound minor major mile today came mark written
  todo tbd fixme deprecated experimental stable legacy output immutable`;

/** Put before what is counted, each of these leaves some of it out. */
export const NARROWING_WORDS = `
  ever active inactive paying paid unpaid billable chargeable taxable unique distinct new returning successful failed valid invalid verified confirmed completed
  cancelled approved rejected accepted eligible qualified registered anonymous open closed pending overdue unread visible human adult domestic foreign
  internal external organic sellable usable healthy ready idle busy occupied vacant damaged defective late online offline permanent temporary
  partly partially partial fully provisional provisionally`;
