// Other words for what a statistics book says. A verb is its stem and a dash, and a phrase is
// written without spaces.

/** Words for one thing. Each finds the others. */
const ALIKE = groups(`
  자료 데이터 데이타 데이터셋 데이터세트 data dataset | 모형 모델 model | 오차 error | 오류 에러 error 예외
  | 변수 variable 인자 요인 특성 속성 | 표본 샘플 관측값 관측치 관측 sample observation | 열 컬럼 칼럼 column
  | 행 레코드 row | 칸 셀 cell | 글자 문자 문자열 텍스트 string | 숫자 수치 number | 개수 갯수 count
  | 성능 성적 정확도 점수 스코어 score performance accuracy | 평가 채점 재- 측정 evaluate evaluation
  | 구현 짜- 코딩 작성 프로그래밍 implement implementation | 코드 소스 code source | 해 솔루션 최적해 solution
  | 갱신 업데이트 update | 알고리즘 알고리듬 풀이법 해법 솔버 algorithm solver | 함수 메서드 function
  | 행렬 매트릭스 matrix | 역행렬 가역 inverse invertible | 벡터 vector | 고유벡터 eigenvector | 대각 diagonal
  | 예측 맞히- predict prediction | 추정 어림 estimate estimation | 시험 테스트 test | 검증 validation
  | 훈련 학습 트레이닝 train training | 적합 피팅 학습 fitting | 추론 inference | 검정 가설검정 유의성
  | 유의확률 p값 pvalue 피밸류 | 신뢰구간 confidenceinterval | 유의 significant | 기댓값 expectation
  | 공식 수식 formula | 증명 proof prove | 유도 도출 derivation derive | 제약 제한 한도 constraint
  | 수렴 convergence converge | 상관 상관관계 연관 correlation correlated | 공분산 covariance | 독립 independent
  | 규칙 룰 rule | 경로 궤적 자취 패스 path | 분포 distribution | 정규분포 가우시안 가우스 gaussian normal
  | 라플라스 이중지수 laplace | 베이즈 베이지안 베이즈주의 bayes bayesian | 가능도 우도 likelihood | 최빈값 mode
  | 미분 도함수 derivative differentiable | 회귀 회귀분석 regression | 평균 mean average | 확률 probability
  | 표준편차 standarddeviation std | 기하 기하학 도형 geometry geometric | 등고선 등위선 contour | 타원 ellipse
  | 마름모 다이아몬드 다이아 diamond | 원 동그라미 circle | 꼭짓점 꼭지점 모서리 코너 귀퉁이 뾰족 corner vertex
  | 직교 정규직교 수직 orthogonal orthonormal | 볼록 convex | 비볼록 오목 볼록하지않- nonconvex | 선형 linear
  | 매끄럽- 부드럽- smooth | 문턱 임계 임계값 임계치 기준값 역치 컷오프 threshold cutoff | 부호 sign
  | 상한 상계 upperbound | 최대 최댓값 많아야 maximum | 최소 최솟값 minimum | 최적 베스트 optimal best
  | 부등식 inequality | 조건 condition | 가정 전제 assumption | 성질 특성 특징 property | 분해 decomposition
  | 격자 그리드 grid | 탐색 검색 서치 훑- search | 단위 눈금 척도 스케일 scale unit | 범위 구간 range
  | 모수 매개변수 파라미터 parameter | 인수 인자 옵션 argument | 기호 표기 표기법 notation | 비율 비중 몫 ratio
  | 범주 카테고리 명목 categorical | 이상값 이상치 극단값 outlier | 무작위 랜덤 임의 난수 random
  | 모의 모의실험 시뮬레이션 가상 합성 인공 simulation synthetic | 실제 실전 실무 현실 현업 real practice
  | 무리 그룹 묶음 집단 group | 부분집합 서브셋 subset | 부분 partial | 빈도 frequency | 신호 시그널 signal
  | 절편 상수항 intercept | 편향 바이어스 치우치- bias biased | 누설 누수 누출 유출 리키지 leakage
  | 보폭 학습률 러닝레이트 스텝사이즈 스텝크기 | 걸음 스텝 step | 세기 강도 strength | 로그 log | 제곱 square
  | 그림 그래프 플롯 도표 figure fig plot | 표 테이블 table | 식 수식 equation eq | 그리- 시각화 plot
  | 설치 깔- 인스톨 install | 예제 예시 사례 example | 패키지 라이브러리 모듈 package library | 저장 내보내- save export
  | 파이썬 python | 엑셀 excel xlsx | 넘파이 numpy | 판다스 pandas | 사이킷런 싸이킷런 sklearn scikitlearn
  | 코랩 colab | 주피터 jupyter | 다운로드 다운 내려받- download | 요약 정리 한눈에 summary | 복습 총정리 review
  | 논문 문헌 paper | 교과서 교재 textbook | 강의 수업 강좌 lecture
  | 기록 진도 현황 진행상황 progress | 기기 컴퓨터 폰 휴대폰 핸드폰 태블릿 pc | 공부 학습 배우- | 약자 약어 줄임말 머리글자
  | 고르- 정하- 선택 결정 튜닝 뽑- 선정 선별 추리- 설정 choose select selection tuning
  | 확인 검사 점검 체크 검산 알아보- check | 다르- 차이 차이점 비교 견주- 구별 구분 difference vs compare
  | 단점 약점 한계 문제점 | 장점 강점 이점 이득 효과 | 모양 형태 생김새 꼴 shape | 관계 대응 연결 | 해석 interpret
  | 언제나 항상 늘 무조건 반드시 always | 하나뿐 유일 unique uniqueness | 닮- 비슷 유사 similar
  | 되풀이 반복 거듭 iteration | 같- 동일 똑같- 일치 동치 중복 same equivalent | 함께 같이 동시 한꺼번에
  | 모두 모든 전부 전체 all | 먼저 미리 전 사전 | 뒤 후 다음 나중 | 진짜 참 true | 적- 부족 모자라- 드물-
  | 여러 여럿 무수히 multiple | 불안정 튀- 흔들리- 들쭉날쭉 요동 변동 민감 unstable | 안정 stable stability | 매번 때마다 | 따로 각각 별도 개별
  | 줄이- 줄어- 줄어들- 감소 작아지- 깎- 깎이- 축소 수축 압축 억제 | 크- 높- 커지- 키우- 증가 올리- 늘리- 늘어나- large
  | 작- 낮- 낮추- 내리- small | 약하- 약해지- 미미 weak | 강하- 세- 심하- 뚜렷 strong | 많- 다수 넉넉 충분 many
  | 조금 약간 살짝 조금씩 | 소수 일부 few | 나누- 가르- 분리 분할 쪼개- 떼- 배분 분배 split
  | 느리- 오래 더디- slow | 빠르- 빨리 속도 효율 fast | 쉽- 간단 단순 간결 simple | 어렵- 힘들- 복잡
  | 틀리- 잘못 오답 실수 어긋나- wrong | 남- 남기- 살아남- 살리- 유지 | 놓치- 빠뜨리- 누락 빠지- | 들어오- 들어가- 진입 포함
  | 멈추- 그만두- 중단 종료 정지 끝내- stop | 이기- 낫- 좋- 유리 우세 우수 뛰어나- better | 나쁘- 불리 손해 나빠지- worse
  | 쓰- 사용 이용 활용 | 풀- 풀리- 구하- 계산 solve compute | 바꾸- 바뀌- 변하- 달라지- 변환 변경 변화 환산 convert
  | 읽- 불러오- 로드 가져오- load read | 없애- 버리- 빼- 제거 제외 삭제 날리- 지우- 탈락 사라지- 없어지- 쳐내- 걸러내- 거르- 잘라내- drop
  | 더하- 추가 덧붙이- 넣- 증강 add | 섞- 혼합 결합 합치- 셔플 mix shuffle | 채우- 대체 대치 메우- impute
  | 찾- 찾아내- 발견 복원 식별 알아내- 가려내- find recovery | 믿- 신뢰 | 막- 방지 피하- 예방 | 옮기- 이동 동기화 백업
  | 만들- 생성 | 닿- 만나- 접하- 걸리- 붙- | 주의 조심 유의사항 챙기- 함정 | 영향 기여 | 중요 핵심 important
  | 돌아가며 번갈아 차례로 순서대로 하나씩 | 직접 손으로 스스로 밑바닥 scratch | 실행 돌리- run | 시작 출발 처음 초기
  | 조절 조정 통제 제어 control | 보정 교정 바로잡- 고치- 수정 개선 보완 | 매기- 부과 부여 | 사영 투영 정사영 projection
  | 단위행렬 항등행렬 identity | 일차독립 선형독립 | 일차종속 선형종속 | 일차결합 선형결합 | 전치 transpose | 대각합 trace
  | 음수 마이너스 negative | 양수 플러스 positive | 발산 폭발 불어나- | 계산량 비용 복잡도 complexity | 기준 criterion
  | 퀴즈 확인문제 quiz | 연습문제 과제 숙제 exercise | 힌트 실마리 hint | 해설 풀이 | 임포트 import | 엘원 l1 | 엘투 l2
  | α 알파 alpha | β 베타 beta | γ 감마 gamma | δ 델타 delta | ε 엡실론 epsilon | η 에타 eta | θ 세타 theta
  | λ 람다 lambda | μ 뮤 mu | π 파이 pi | ρ rho | σ 시그마 sigma | τ 타우 tau | φ phi | ω 오메가 omega`);

/** Words that a book may well lack, and after the colon what it would say of the matter. */
const RELATED = groups(`
  시계열 timeseries 주가 : 시간순 시간순서 미래 | 패널 반복측정 종단 군집 클러스터 : 독립이아니-
  | 고차원 highdimensional : p>n 행보다많- 관측값보다많- | 빅데이터 대용량 대표본 : 행이많- 행이아주많- 표본크기
  | 데이터 데이타 샘플 표본 관측치 관측값 : 행 | 컬럼 칼럼 : 변수 | 상관 연관 중복 겹치- correlated : 닮- 공선성
  | vif 분산팽창 분산팽창계수 분산팽창인자 : 공선성 | pca 주성분 주성분분석 pcr : 특잇값 | 특이행렬 singular 비가역 풀랭크 : 역행렬 랭크
  | illconditioned 수치안정성 : 조건수 | 불편 불편추정량 비편향 unbiased 과소추정 과대추정 : 편향 | 트레이드오프 상충 tradeoff : 거래 절충
  | 전처리 preprocessing : 표준화 다듬- 채우- | 스케일러 scaler standardscaler zscore z점수 normalize normalization 노멀라이즈 : 표준화
  | 센터링 중심화 centering : 평균을빼- 절편 | 홀드아웃 holdout : 떼- 검증오차 | 검증셋 검증세트 밸리데이션 validationset : 검증오차
  | 테스트셋 테스트세트 : 시험오차 | 훈련셋 학습셋 트레인 trainerror : 훈련오차 | 일반화 : 예측오차
  | 부트스트랩 bootstrap 리샘플링 재표집 서브샘플링 subsampling : 무작위로뽑- 새로뽑- | 에러바 오차막대 errorbar : 표준오차
  | 스텝와이즈 stepwise 단계적 후진제거 탐욕 그리디 greedy : 전진선택 | 전수조사 완전탐색 l0 : 부분집합 조합
  | 아카이케 정보량 : 정보기준 | kkt 쿤터커 카루시 : 최적성조건 | 쌍대 듀얼 dual 라그랑지안 : 라그랑주승수
  | 오라클 oracle 일치성 consistency : 선택일치성 | 가짜 허위 오탐 fdr 1종오류 : 거짓양성 잡음변수 잘못고르-
  | 쓸모없- 쓸데없- 불필요 무의미 무관 irrelevant : 잡음변수 관계없- | 낙관 과대평가 optimistic : 운이좋- 실제보다작- 낮게나오-
  | 이터레이션 iteration 반복 에폭 epoch maxiter : 걸음 바퀴 | 톨러런스 tolerance tol : 허용오차 멈추-
  | 단변량 일변량 1차원 univariate : 변수가하나 변수하나 | 조각별 구간별 piecewise : 꺾은선 꺾이- | 미분불가 첨점 뾰족 kink : 꺾이-
  | 재적합 재학습 refit : 다시적합 | 인과 인과관계 인과효과 causal : 원인 | 중요도 importance : 중요 표준화계수
  | null 널 na 공백 빈값 누락 : 빈칸 | 깨지- 인코딩 encoding : cp949 utf
  | 선수지식 사전지식 배경지식 기초 선수과목 : 배경 준비 | 목차 커리큘럼 로드맵 : 읽는순서 구성 | 체크리스트 : 점검표
  | 보고서 레포트 리포트 report : 보고서 보고하- | 치트시트 공식집 : 공식 복습 | 장단점 : 비교 장점 단점 | 선형회귀 다중회귀 일반회귀 linearregression : 최소제곱
  | 부분경사 부분미분 준경사 부경사 : 열미분 | 근접 프록시멀 : 근위 | 외우- 암기 : 과적합 | 새- 훔쳐보- 엿보- 커닝 컨닝 치팅 : 누설
  | 쌍둥이 복사 복제 duplicate : 똑같- 같은열 닮- | 무상관 uncorrelated : 직교 | 웜스타트 warmstart : 출발점
  | 영 제로 zero 죽- 죽이- 날아가- : 0 | 레이블 라벨 label 출력변수 : 반응변수 반응값 | 입력변수 설계행렬 : 설명변수
  | 접점 : 닿- | 립시츠 lipschitz : 보폭 | mle 최대우도 : 가능도 최소제곱 | 출처 레퍼런스 인용 : 참고문헌`).map(
  (words) => words.join(" ").split(":").map(listed),
);

/** For each word, the others that it finds. */
const THESAURUS = new Map();
for (const [words, others] of [...ALIKE.map((group) => [group, group]), ...RELATED])
  for (const word of words) THESAURUS.set(word, THESAURUS.get(word)?.concat(others) ?? others);
